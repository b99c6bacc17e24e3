"""How a story feels from start to end: lexicons, and the flow of emotions."""

"""Self-contained pages: no script, and nothing from elsewhere."""

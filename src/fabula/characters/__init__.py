"""Who speaks in a screenplay, and who hears them."""

"""Words, sentences and language: the one tokeniser, and what stands on it."""

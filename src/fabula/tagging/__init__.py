"""Tags from a story's text: the models, their training, and their measures."""

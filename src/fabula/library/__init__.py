"""A collection of stories in one SQLite file, and the questions that it answers."""

"""Kinds of story: fuzzy clusters of profiles, their number, and their names."""

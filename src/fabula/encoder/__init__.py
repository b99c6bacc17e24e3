"""The story encoder, which puts texts and the names of tags in one space."""

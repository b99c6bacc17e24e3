"""How the default tagger learns. This subpackage needs the extra `train`."""

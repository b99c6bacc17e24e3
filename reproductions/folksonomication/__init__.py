"""Reproduces Kar, Maharjan and Solorio (2018). See `docs/folksonomication.md`."""

"""Screenplays and subtitles: a module for each format, all giving a `Screenplay`."""

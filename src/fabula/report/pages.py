"""Filling the templates. Whatever they are given stays text."""

from typing import Any, BinaryIO

import jinja2

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("fabula.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def write_page(stream: BinaryIO, template: str, **context: Any) -> None:
    """Write a page as it is made, so that one of many stories is never held whole."""
    _TEMPLATES.get_template(template).stream(context).dump(stream, "utf-8", "replace")

"""A screenplay as one JSON record."""

from typing import Any

from fabula.story import Element, Screenplay


def screenplay_record(script: Screenplay) -> dict[str, Any]:
    record: dict[str, Any] = {"id": script.id, "title": script.title}
    if script.title_page:
        record["title_page"] = [{"key": key, "value": value} for key, value in script.title_page]
    if script.flaw:
        record["flaw"] = script.flaw
    return record | {"elements": [_element_record(element) for element in script.elements]}


def _element_record(element: Element) -> dict[str, Any]:
    occasional = {"page": element.page, "dual": element.dual, "mark": element.mark}
    return {
        "kind": element.kind,
        "text": element.text,
        "lines": [element.first_line, element.last_line],
        "character": element.character,
        "scene": element.scene,
    } | {name: value for name, value in occasional.items() if value}

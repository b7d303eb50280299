"""The items of a page's microdata or RDFa, in the shape of JSON-LD."""

from typing import Any

_VALUE_IN = {"a": "href", "link": "href", "time": "datetime", "data": "value", "img": "alt"}


def items_in(page: Any) -> list[dict[str, Any]]:
    """The outermost items of a page that lxml has parsed."""
    items: list[dict[str, Any]] = []
    stack: list[tuple[Any, dict[str, Any] | None]] = [(page, None)]
    while stack:
        element, owner = stack.pop()
        named = element.get("itemprop") or element.get("property") or ""
        properties = [name.rpartition(":")[2].rpartition("/")[2] for name in named.split()]
        kind = element.get("itemtype") or element.get("typeof")
        item = {"@type": kind} if kind or "itemscope" in element.attrib else None
        if owner is not None and properties:
            for name in properties:
                if name not in owner:
                    owner[name] = item or _value(element, name)
        elif item:
            items.append(item)
        stack += ((child, item or owner) for child in reversed(element))
    return items


def _value(element: Any, name: str) -> str:
    attribute = _VALUE_IN.get(element.tag, "content")
    # The standard takes a link's address, but sites also put a claim or a name in a link.
    if element.tag == "a" and name != "url":
        attribute = "content"
    given = element.get("content") or element.get(attribute)
    return " ".join((given or element.text_content()).split())

"""The names in an office file's XML, in whichever namespace."""

from typing import Any


def local(element: Any) -> str:
    """Strict and transitional files use different namespaces for the same names."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Any, name: str = "val") -> str:
    pairs = element.items() if element is not None else []
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), "")

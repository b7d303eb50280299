"""How text looks, from its own settings and from the styles that it is based on."""

import re
from collections.abc import Iterable
from typing import Any

from claimsift.reading.namespaces import attribute, local

Look = dict[str, str]

_HEADING = re.compile(r"heading|title|subtitle", re.IGNORECASE)
_CONTENTS = re.compile(r"toc ?(?:\d|heading)|table ?of ?figures", re.IGNORECASE)
_SETTINGS = {"vanish", "strike", "dstrike", "vertAlign", "position"}
_DEEPEST = 20


class Styles:
    def __init__(self, styles: Iterable[Any]) -> None:
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._styles.pop("", None)
        self._looks: dict[str, Look] = {}

    def is_heading(self, style: str) -> bool:
        return _HEADING.match(self._name(style)) is not None

    def lists_contents(self, style: str) -> bool:
        return _CONTENTS.match(self._name(style)) is not None

    def look(self, settings: Any, paragraph_style: str) -> Look:
        if settings is None:
            return self._inherited(paragraph_style)
        own_style = attribute(settings.find("{*}rStyle"))
        return self._inherited(paragraph_style) | self._inherited(own_style) | _look(settings)

    def _name(self, style: str) -> str:
        """Style ids follow the language of Word's menus, but their names are always English."""
        found = self._styles.get(style)
        return (attribute(found.find("{*}name")) if found is not None else "") or style

    def _inherited(self, style: str) -> Look:
        if style not in self._looks:
            look: Look = {}
            found = self._styles.get(style)
            for _ in range(_DEEPEST):
                if found is None:
                    break
                look = _look(found.find("{*}rPr")) | look
                found = self._styles.get(attribute(found.find("{*}basedOn")))
            self._looks[style] = look
        return self._looks[style]


def _look(settings: Any) -> Look:
    look = {}
    for setting in settings if settings is not None else []:
        if (name := local(setting)) in _SETTINGS:
            look[name] = attribute(setting) or "on"
        elif name == "rFonts" and (font := attribute(setting, "ascii")):
            look["font"] = font
    return look


def is_on(look: Look, *names: str) -> bool:
    return any(look.get(name, "off") not in ("0", "false", "off") for name in names)

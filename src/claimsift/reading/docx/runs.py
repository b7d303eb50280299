"""The text of one paragraph: its runs, symbols and equations."""

import re
from collections.abc import Iterator
from typing import Any

from claimsift.reading import equations, symbols
from claimsift.reading.docx.styles import Look, Styles, is_on
from claimsift.reading.namespaces import attribute, local
from claimsift.reading.superscripts import Level, Span

# Deleted and moved-away text, settings (which hold tab stops), and the second copy of a text box.
SKIPPED = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback"}
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_LEVELS = {"superscript": Level.RAISED, "subscript": Level.LOWERED}


def spans(element: Any, styles: Styles, style: str, boxes: list[Any]) -> Iterator[Span]:
    """Text boxes are anchored anywhere in a sentence, so they are put in `boxes` for later."""
    for child in element:
        tag = local(child)
        if tag == "r":
            look = styles.look(child.find("{*}rPr"), style)
            if not is_on(look, "vanish", "strike", "dstrike"):
                yield from _run(child, look)
                yield from spans(child, styles, style, boxes)
        elif tag == "txbxContent":
            boxes.append(child)
        elif tag == "oMath":
            yield _formula(child, styles), Level.LINE
        elif tag not in SKIPPED and len(child):
            yield from spans(child, styles, style, boxes)


def _run(run: Any, look: Look) -> Iterator[Span]:
    # Text can also be raised by hand, in half points.
    raised = re.fullmatch(r"[4-9]|\d\d", look.get("position", ""))
    level = _LEVELS.get(look.get("vertAlign", ""), Level.RAISED if raised else Level.LINE)
    for child in run:
        tag = local(child)
        if tag == "t":
            yield symbols.decoded(child.text or "", look.get("font", "")), level
        elif tag == "sym":
            code = int(attribute(child, "char") or "20", 16)
            sign = symbols.decoded(chr(code), attribute(child, "font"))
            yield " " if ord(sign) in symbols.PRIVATE else sign, level
        elif tag in ("footnoteReference", "endnoteReference"):
            yield "*", Level.RAISED
        elif tag in _CHARACTERS:
            yield _CHARACTERS[tag], Level.LINE


def _formula(element: Any, styles: Styles) -> str:
    def part(name: str) -> str:
        return "".join(_formula(child, styles) for child in element.iterfind(f"{{*}}{name}"))

    match local(element):
        case "r":
            looks = (styles.look(settings, "") for settings in element.iterfind("{*}rPr"))
            if any(is_on(look, "vanish", "strike", "dstrike") for look in looks):
                return ""
            return "".join(text.text or "" for text in element.iterfind("{*}t"))
        case "f":
            return equations.fraction(part("num"), part("den"))
        case "sSup" | "sSub" | "sSubSup":
            return equations.scripted(part("e"), part("sub"), part("sup"))
        case "rad":
            return equations.root(part("e"), part("deg"))
        case "d":
            return f"({', '.join(_formula(e, styles) for e in element.iterfind('{*}e'))})"
        case "del" | "moveFrom":
            return ""
        case tag:
            row = tag in ("oMath", "e", "num", "den", "sub", "sup", "deg", "ins")
            return ("" if row else " ").join(filter(None, (_formula(c, styles) for c in element)))

"""Parts of an equation, from Word or MathML, written on one line."""

import re

from claimsift.reading.superscripts import LOWERED, RAISED


def fraction(above: str, below: str) -> str:
    """The space keeps two and a third from becoming 21/3."""
    return f" {_grouped(above)}/{_grouped(below)}"


def scripted(base: str, index: str, power: str) -> str:
    if power and not re.fullmatch(r"[-−+]?[0-9]+", power):
        return f"{base}{index.translate(LOWERED)}^{_grouped(power)}"
    return base + index.translate(LOWERED) + power.translate(RAISED)


def root(radicand: str, degree: str) -> str:
    return f"{degree.translate(RAISED)}√{_grouped(radicand)}"


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[-−]?[\w.,]+", text) else f"({text})"

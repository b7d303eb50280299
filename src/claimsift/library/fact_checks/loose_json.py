"""JSON-LD as sites write it. Only what lies outside strings is mended, so no word can change."""

import json
import re
from typing import Any

from claimsift.library.fact_checks.records import unescaped

_STRING = r'("(?:[^"\\]++|\\.)*+"?)'
_WRAPPING = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?(?:\*/|\Z)|<!\[CDATA\[|\]\]>|<!--|-->", re.S)
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*[\]}}])", re.S)
_BETWEEN = re.compile(r"[\s;,]*")
_ESCAPED_KEY = re.compile(r'[^"]*?\{\s*&(?:quot|#0*34|#x22);', re.I)
_VOCABULARY = re.compile(r"\A(?:schema:|https?://schema\.org/)")


def _node(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {_VOCABULARY.sub("", key) if ":" in key else key: value for key, value in pairs}


_DECODER = json.JSONDecoder(strict=False, object_pairs_hook=_node)


def strictly(source: str) -> Any:
    return _DECODER.decode(source)


def values_in(source: str) -> list[Any]:
    """One value or several in a row. Raises ValueError or RecursionError."""
    if _ESCAPED_KEY.match(source):
        source = unescaped(source)
    source = _LAST_COMMA.sub(r"\1", _WRAPPING.sub(r"\1", source)).strip()
    values, at = [], 0
    while at < len(source):
        value, end = _DECODER.raw_decode(source, at)
        values.append(value)
        at = next(_BETWEEN.finditer(source, end)).end()
    return values

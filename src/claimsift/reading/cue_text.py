"""A cue as a file holds it, and the markup in its text."""

import html
import re
from dataclasses import dataclass

TIME = r"\d{1,4}:\d\d?(?::\d\d?)?(?:[.,]\d{1,3})?"
WORD_TIME = re.compile(rf"<({TIME})>")
VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
# WebVTT takes any < for a tag, but people who type captions mean "less than" by it.
TAG = re.compile(
    r"<rt(?:\.[^\s<>]*)?>[^<]{0,200}|</?(?:[bcisuv]|em|strong|ruby|rt|lang|font|span)(?:\.[^\s<>]*)?>"
    r"|<(?:v|lang)(?:\.[^\s<>]*)?\s[^<>]{0,200}>|<\w+\s[\w:-]+=[^<>]{0,200}>"
    r"|<[\d:.]+:[\d.]+>|\{\\[^{}]{0,200}\}",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Shown:
    start: float
    end: float
    lines: list[str]
    spaced: bool = False
    """Its text opens with a space, by which Whisper tells a word from the rest of one."""


def untagged(text: str) -> str:
    return html.unescape(TAG.sub("", text))


def plain(text: str) -> str:
    return " ".join(untagged(text).split())


def escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;")

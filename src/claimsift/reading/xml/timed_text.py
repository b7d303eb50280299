"""Captions as XML: TTML, with its profiles DFXP, EBU-TT and iTT, and YouTube's own."""

import html
import math
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from claimsift.reading import captions
from claimsift.reading.cue_text import Shown, escaped
from claimsift.reading.drafts import Draft
from claimsift.reading.times import seconds
from claimsift.reading.xml.trees import outermost, text_of

_OFFSET = re.compile(r"([\d.]+)(h|ms|m|s|f|t)")
_FRAMES = re.compile(r"(\d+:\d\d:\d\d)[:;](\d+)(?:\.\d+)?")


def ttml(root: Element) -> Draft | None:
    if root.tag != "tt":
        return None
    times, by = map(float, root.get("frameRateMultiplier", "1 1").split())
    frames = float(root.get("frameRate", 30)) * times / by
    ticks = float(root.get("tickRate", frames if "frameRate" in root.attrib else 1))
    units = {"h": 3600, "m": 60, "s": 1, "ms": 0.001, "f": 1 / frames, "t": 1 / ticks}
    agents = {a.get("id"): text_of(a.find("name")) for a in outermost(root, {"agent"})}

    def time(written: str) -> float:
        if offset := _OFFSET.fullmatch(written.strip()):
            return float(offset[1]) * units[offset[2]]
        if framed := _FRAMES.fullmatch(written.strip()):
            return seconds(framed[1]) + int(framed[2]) / frames
        return seconds(written)

    def cues(element: Element, origin: float, end: float, agent: str | None) -> Iterator[Shown]:
        # Times count from the beginning of the enclosing element.
        start = origin + time(element.get("begin", "0"))
        if "end" in element.attrib:
            end = origin + time(element.attrib["end"])
        elif "dur" in element.attrib:
            end = start + time(element.attrib["dur"])
        agent = element.get("agent", agent)
        if element.tag != "p":
            for child in outermost(element, {"body", "div", "p"}):
                yield from cues(child, start, end, agent)
            return
        timed = [span for span in element if "begin" in span.attrib and "end" in span.attrib]
        if timed and "begin" not in element.attrib:
            first, last = time(timed[0].attrib["begin"]), time(timed[-1].attrib["end"])
            start, end = start + first, start + last
        lines = [" ".join(line.split()) for line in "".join(_marked(element)).split("\n")]
        if lines := [line for line in lines if line]:
            voice = f"<v {escaped(agents.get(agent) or agent)}>" if agent else ""
            yield Shown(round(start, 3), round(max(start, end), 3), [voice + lines[0], *lines[1:]])

    return _draft(list(cues(root, 0, 0, None)))


def _marked(element: Element) -> Iterator[str]:
    """The text as WebVTT would have it."""
    yield escaped(element.text or "").replace("\n", " ")
    for child in element:
        if child.tag == "br":
            yield "\n"
        elif child.tag == "span":
            yield from _marked(child)
        yield escaped(child.tail or "").replace("\n", " ")


def youtube(root: Element) -> Draft | None:
    if root.tag not in ("transcript", "timedtext"):
        return None
    shown = []
    for cue in outermost(root, {"text", "p"}):
        if "start" in cue.attrib:
            start, length = float(cue.attrib["start"]), float(cue.get("dur", 0))
        elif "t" in cue.attrib:
            start, length = float(cue.attrib["t"]) / 1000, float(cue.get("d", 0)) / 1000
        else:
            return None
        # Its text is escaped twice.
        if text := escaped(html.unescape(text_of(cue))):
            shown.append(Shown(start, round(start + length, 3), [text]))
    return _draft(shown) if shown else None


def _draft(shown: list[Shown]) -> Draft:
    if not all(math.isfinite(cue.start + cue.end) for cue in shown):
        raise ValueError("a time is not a number")
    return captions.from_shown(shown)

"""Lines of text, from any format, as the turns of a transcript or the paragraphs of an article."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from claimsift.languages import DOCUMENTS, WRITING
from claimsift.languages.rules import either
from claimsift.reading import grids, labels, margins, official, panels, speakers, wrapping
from claimsift.reading.directions import is_note, without_directions
from claimsift.reading.drafts import Draft, Line, Paragraph, Piece
from claimsift.reading.layouts import Label, Layout
from claimsift.reading.sentences import ends_sentence, may_end_turn
from claimsift.reading.times import CLOCK

_LIST_OF_PEOPLE = re.compile(rf"\W*{either(DOCUMENTS.lists_of_people)}\W*$", re.IGNORECASE)
_ABOUT_THE_FILE = re.compile(either(DOCUMENTS.about_the_file), re.IGNORECASE)
_CLIP = re.compile(r"[(\[](BEGIN|END) (?:VIDEO|AUDIO)", re.IGNORECASE)
_WRAPPED_AT_HYPHEN = re.compile(r"(?<=[^\W_])-\n(?=[a-z0-9])(?!and |or |to )")
# Copied from a web page, a time that is a link lands on a line of its own.
_TIME_AS_LINK = re.compile(rf"\( ?\n{{1,2}}({CLOCK})\n{{1,2}} ?\)")
_BULLET = re.compile(r"\s*[-*•▪◦‣\uf0b7]\s+")


@dataclass(slots=True)
class _Block:
    """A paragraph as it was laid out, before front matter and stage directions are dropped."""

    pieces: list[Piece]
    label: str | None
    heading: bool

    @property
    def text(self) -> str:
        return " ".join(piece.text.strip() for piece in self.pieces)


def lines_of(text: str) -> list[Line]:
    return [Line(line) for line in _TIME_AS_LINK.sub(r"(\1)", text).splitlines()]


def read(lines: Sequence[Line], title: str | None = None) -> Draft:
    lines = _without_list_of_people(grids.with_headings(margins.without_margins(lines)))
    continued = wrapping.continuations(lines) if lines else []
    found = labels.find([_unless_title(line) for line in lines], continued)
    spoken = any(label.name for label in found)
    speaker_of, warnings = _identified(found)
    blocks = list(_blocks(lines, continued, found, speaker_of))
    if not blocks:
        return Draft([], title)

    top = blocks[0]
    has_body = spoken or any(ends_sentence(block.text) for block in blocks[1:10])
    if title is None and top.label is None and _is_title(top) and (top.heading or has_body):
        title = top.text
    if spoken:
        blocks = _speech(blocks)
    elif title and top.text == title and top.heading and len(blocks) > 1:
        blocks = blocks[1:]

    paragraphs = [Paragraph(_cleaned(each.pieces, spoken), each.label or None) for each in blocks]
    words = sum(len(line.text.split()) for line in lines if spoken and not is_note(line.text))
    words -= sum(len(lines[on.line].text[on.start : on.end].split()) for on in found)
    return Draft(paragraphs, title, warnings, words=words)


def _identified(found: list[Label]) -> tuple[dict[Label, str], list[str]]:
    """The speaker of each label that has one, with "" for somebody unknown."""
    roll = official.Roll()
    written = {label: roll.speaker(label.name) for label in found if label.name}
    people, warnings = speakers.identify(list(written.values()))
    return dict(zip(written, people, strict=True)), warnings


def _unless_title(line: Line) -> str:
    """A heading such as "Budget 2031: who pays?" is no label, though "ANA RUIZ:" may be one."""
    text = line.text.rstrip()
    titled = line.heading and ":" in text and text[-1] not in ":)]0123456789"
    return "" if titled or line.row else line.text


def _without_list_of_people(lines: Sequence[Line]) -> list[Line]:
    """Mark the entries under PARTICIPANTS as headings, as they may be written just like labels."""
    kept = list(lines)
    listed: int | None = None
    for at, line in enumerate(lines[:80]):
        text = line.text.strip()
        _, colon, role = text[:200].partition(":")
        if len(text) < 30 and _LIST_OF_PEOPLE.match(text):
            following = next((ln.text for ln in lines[at + 1 : at + 4] if ln.text.strip()), "")
            # MODERATOR: above a sentence is a label, and the front matter is over.
            if _is_prose(following) or following.rstrip().endswith(("!", *WRITING.question_marks)):
                break
            kept[at], listed = Line(text.rstrip(":"), line.page, heading=True), 0
        elif colon and (_is_prose(role) or (listed is not None and not _is_role(role))):
            break
        elif listed is not None and colon:
            kept[at], listed = Line(text.replace(":", ","), line.page, heading=True), listed + 1
        elif _is_prose(text) or (listed and not text):
            listed = None
    return kept


def _is_role(text: str) -> bool:
    return (
        0 < len(text.split()) < 9
        and not ends_sentence(text)
        and ":" not in text
        and (not text.strip()[:2].isdigit())
    )


def _blocks(
    lines: Sequence[Line],
    continued: Sequence[bool],
    found: list[Label],
    speaker_of: dict[Label, str],
) -> Iterator[_Block]:
    layouts = {label.layout for label in found}
    on_line = defaultdict(list)
    for label in found:
        on_line[label.line].append(label)
    times = iter([label.time for label in found if label.time is not None][1:])
    speaker = before_clip = start = end = None
    block: _Block | None = None

    for at, line in enumerate(lines):
        here = on_line.get(at, [])
        if Layout.TIME in layouts and not here and panels.is_unspoken(line.text, start):
            continue
        unfinished = bool(block and not block.heading and not may_end_turn(block.pieces[-1].text))
        apart = not (here or unfinished or any(continued[at : at + 2]))
        if Layout.RECORD in layouts and apart and _heads_debate(line.text):
            line = line._replace(heading=True)
        cuts = [label.start for label in here] + [len(line.text)]
        parts: list[tuple[Label | None, str]] = [(None, line.text[: cuts[0]])]
        parts += [(on, line.text[on.end : cut]) for on, cut in zip(here, cuts[1:], strict=True)]
        # Captions and records punctuate every turn, so their lines run on until that shows.
        flows = Layout.TURN in layouts or (Layout.RECORD in layouts and lines[at - 1].text.strip())
        breaks = not (continued[at] or (flows and unfinished and not (line.heading or line.row)))
        for mark, text in parts:
            if mark and mark.name:
                speaker, breaks = speaker_of[mark], True
            if mark and mark.time is not None:
                start, end = mark.time, next(times, None)
            if block and mark and mark.name:
                yield block
                block = None
            if not text.strip() or (speaker_of and mark is None and is_note(text)):
                continue
            if block and breaks and not _runs_past_time(block, start, line):
                yield block
                block = None
            if block is None:
                block = _Block([], speaker, line.heading and mark is None)
                text = text[bullet.end() :] if (bullet := _BULLET.match(text)) else text
            block.pieces.append(Piece(text, start, end, line.page))
            breaks = False
            for edge in _CLIP.findall(text):
                if edge.upper() == "BEGIN":
                    before_clip = speaker
                else:
                    speaker = before_clip or speaker
    if block:
        yield block


def _heads_debate(text: str) -> bool:
    if may_end_turn(text) or text.rstrip().endswith((",", ";", ":")):
        return False
    words = text.split()
    titled = 1 < len(words) <= 12 and all(word[0].isupper() for word in words if len(word) > 4)
    return text.isupper() or (titled and words[0].istitle() and words[-1].istitle())


def _runs_past_time(block: _Block, start: float | None, line: Line) -> bool:
    """A bare time often falls in the middle of a sentence."""
    last = block.pieces[-1]
    if last.start is None or last.start == start or block.heading or line.heading:
        return False
    return not ends_sentence(without_directions(last.text, spoken=True))


def _is_title(top: _Block) -> bool:
    if top.heading:
        return True
    text = top.text
    plain = len(text) <= 150 and not ends_sentence(text) and top.pieces[0].start is None
    return plain and text[0] not in "([" and text[-1] != ":" and not is_note(text)


def _is_prose(text: str) -> bool:
    words = text[:400].split()
    capitalised = sum(word[0].isupper() for word in words[1:])
    return len(words) > 25 or (ends_sentence(text) and capitalised <= 0.6 * (len(words) - 1))


def _speech(blocks: list[_Block]) -> list[_Block]:
    """Before the first label only whole sentences are kept, as somebody may have said them."""
    return [
        block
        for block in blocks
        if not block.heading
        and (
            block.label is not None
            or block.pieces[0].start is not None
            or (_is_prose(block.text) and not _ABOUT_THE_FILE.search(block.text[:300]))
        )
    ]


def _cleaned(pieces: list[Piece], spoken: bool) -> list[Piece]:
    cleaned = []
    for place, group in groupby(pieces, key=lambda piece: piece[1:]):
        # Lines are joined first, because a stage direction may be wrapped too.
        text = _WRAPPED_AT_HYPHEN.sub("-", "\n".join(piece.text.strip() for piece in group))
        cleaned.append(Piece(without_directions(text, spoken), *place))
    return cleaned

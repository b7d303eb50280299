"""What a printed record adds to its text: line numbers, running heads and page marks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from claimsift.reading import official
from claimsift.reading.drafts import BLANK, Line
from claimsift.reading.layouts import Layout, candidates_on
from claimsift.reading.sentences import may_end_turn

_PAGE_MARK = re.compile(
    r"\[\[?Pages? [A-Z]{0,2}\d+(?:-[A-Z]{0,2}\d+)?\]\]?|\{time\}\s{1,8}\d{4}"
    r"|\d\d? [A-Z][a-z]+ \d{4} ?: Column \d+[A-Z]{0,2}"
)
_ASIDES = re.compile(r"\([^()\d]{2,80}\)(?: \([^()\d]{2,20}\))?")
_STAMP = r"\d\d:\d\d(?::\d\d)?(?: ?[AP]M)?"
_NUMBER = re.compile(rf"\s{{0,60}}(?:{_STAMP}\s{{1,8}})?(\d\d?)(?=\s|$)")
_HEADING = re.compile(r"[A-Z]\S*(?: .*|[A-Z:])")
_DIGITS = re.compile(r"\d+")
_SHORTEST_PAGE, _FULL_PAGE = 5, 20
_LONGEST_JOINED = 2000
_PAGE_NUMBER = re.compile(r"(?:Page )?[-–]? ?(\d{1,3}) ?[-–]?(?: of \d{1,3})?")
_FEWEST_PAGES = 3


def without_margins(lines: Sequence[Line]) -> list[Line]:
    return list(_without_page_marks(_unnumbered(lines)))


def is_page_mark(line: str) -> bool:
    return _PAGE_MARK.fullmatch(line.strip()) is not None


def _without_page_marks(lines: Sequence[Line]) -> Iterator[Line]:
    """A mark can fall inside a sentence, whose halves are then joined."""
    held, gap, marked, numbers = BLANK, list[Line](), False, _page_numbers(lines)
    for at, line in enumerate(lines):
        text, marks = ("", 1) if at in numbers else _PAGE_MARK.subn("", line.text)
        if not text.strip():
            gap += [] if marks else [line]
            marked |= marks > 0
            continue
        cut_short = marked and not (may_end_turn(held.text) or _opens_turn(text) or line.heading)
        if 0 < len(held.text) < _LONGEST_JOINED and (
            (cut_short and not held.heading) or _completes_label(held.text, text.strip())
        ):
            held = held._replace(text=f"{held.text.rstrip()} {text.strip()}")
        else:
            yield from [held, *gap] if held.text else gap
            held = line._replace(text=text) if marks else line
        gap, marked = [], False
    yield held


def _page_numbers(lines: Sequence[Line]) -> set[int]:
    """Return the lines that only count the pages of text that was copied from a PDF."""
    runs: dict[int, list[int]] = {}
    for at, line in enumerate(lines):
        if not line.page and (found := _PAGE_NUMBER.fullmatch(line.text.strip())):
            number = int(found[1])
            earlier = (runs.get(number - back, []) for back in (1, 2))
            run = max(
                (run for run in earlier if run and at - run[-1] >= _FULL_PAGE), default=[], key=len
            )
            runs[number] = max(runs.get(number, []), [*run, at], key=len)
    longest = max(runs.values(), default=[], key=len)
    return set(longest) if len(longest) >= _FEWEST_PAGES else set()


def _completes_label(above: str, text: str) -> bool:
    """Hansard's site puts the seat under a member's name, and the name under a minister's post."""
    if not _ASIDES.fullmatch(text) or may_end_turn(above):
        return False
    return official.label_in(f"{above.rstrip()} {text}") is not None


def _opens_turn(text: str) -> bool:
    return any(
        label.start == 0
        and label.name
        and label.layout in (Layout.COLON, Layout.QUESTION, Layout.RECORD)
        and (label.name.capitals or label.name.titled or label.name.role)
        for label in candidates_on(0, text)
    )


def _unnumbered(lines: Sequence[Line]) -> Sequence[Line]:
    """A court transcript as paragraphs. Any other text is left as it is."""
    pages = _pages(lines)
    texts = {at: lines[at].text[end:] for page in pages for at, end in page}
    filled = sum(bool(line.text.strip()) for line in lines)
    if 3 * len(texts) < filled or max(map(len, pages), default=0) < _SHORTEST_PAGE:
        return lines
    # The ranks of a league table are figures, not line numbers.
    lengths = Counter(len(page) for page in pages if len(page) >= _FULL_PAGE)
    running_on = 2 * sum(text.strip()[:1].islower() for text in texts.values()) > len(texts)
    if sum(map(_opens_turn, texts.values())) < 2 and not (lengths and running_on):
        return lines

    def shape(line: Line) -> str:
        return " ".join(_DIGITS.sub("0", line.text).split())

    others = Counter(shape(line) for at, line in enumerate(lines) if at not in texts)
    inside = {at for page in pages for at in range(page[0][0], page[-1][0])}
    last = pages[-1][-1][0]
    kept = []
    for at, line in enumerate(lines):
        if at in texts or at in inside:
            kept.append(line._replace(text=texts.get(at, line.text)))
        elif others[shape(line)] < 2 and shape(line) not in ("0", "Page 0"):
            # An index of words follows the last page.
            kept.append(line._replace(heading=True) if at > last else line)
    return list(_paragraphs([line for line in kept if line.text.strip()]))


def _pages(lines: Sequence[Line]) -> list[list[tuple[int, int]]]:
    """The runs of lines that count upwards, with where each line's number ends."""
    pages: list[list[tuple[int, int]]] = []
    expected = passed = 0
    for at, line in enumerate(lines):
        match = _NUMBER.match(line.text)
        number = int(match[1]) if match else -1
        if match and number == expected and pages and passed <= 2:
            pages[-1].append((at, match.end()))
        elif match and (number == 1 or not pages or (len(pages) == 1 and len(pages[0]) == 1)):
            pages.append([(at, match.end())])
        else:
            passed += bool(line.text.strip())
            continue
        expected, passed = number + 1, 0
    return [page for page in pages if len(page) > 1 or (page is pages[-1] and len(pages) > 1)]


def _paragraphs(lines: Sequence[Line]) -> Iterator[Line]:
    def indent(line: Line) -> int:
        return len(line.text) - len(line.text.lstrip())

    cased = 2 * sum(line.text.isupper() for line in lines) < len(lines)
    held: list[Line] = []
    for line in lines:
        text, opens = line.text.strip(), _opens_turn(line.text)
        ended = not held or held[-1].heading or may_end_turn(held[-1].text)
        # ORAL ARGUMENT OF ANA RUIZ, BY MR. COLE:
        if cased and ended and not opens and text.isupper() and _HEADING.fullmatch(text):
            line = line._replace(heading=True)
        indented = bool(held) and ended and indent(line) > indent(held[-1]) + 2
        if held and (opens or indented or line[1:] != held[-1][1:]):
            yield held[0]._replace(text=" ".join(each.text.strip() for each in held))
            held = []
        held.append(line)
    if held:
        yield held[0]._replace(text=" ".join(each.text.strip() for each in held))

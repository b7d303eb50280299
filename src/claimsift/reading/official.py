"""The labels of official records: parliaments, Congress and earnings calls."""

import re
from dataclasses import replace
from functools import cache

from claimsift.reading import names
from claimsift.reading.names import Name

_PERSON = r"(?P<name>[^\W\d_][^:()\t,]{1,60}?)"
_ASIDE = r"\([^()]{1,250}\)"
_CLOCK = r"(?: ?[(\[] ?\d\d?[:.]\d\d(?: ?[ap]\.?m\.?)? ?[)\]])"
_END = r"(?: ?:(?!\d| ?[(\[]\d)|\s*$)"
"""A time after the colon is a place in a recording, which makes it another layout."""
_TITLE = (
    r"(?:(?:Mr|Mrs|Ms|Dr|Hon|Rt Hon)\.?|Miss|Senator|Representative|Chair\w*|Secretary|General"
    r"|Admiral|Ambassador|Governor|Judge)"
)
_CAPITALS = r"(?:[A-Z][a-z]{1,2} ?)?[A-ZÀ-Þ][A-ZÀ-Þ'’-]+"
_MEMBER = rf"{_TITLE}(?: (?:[A-Z]\.|de|la|[A-Z][a-z]+|{_CAPITALS})){{0,3}} {_CAPITALS}"
_STATE = r"(?: of (?:the )?[A-Z]\w+(?: (?:of )?[A-Z]\w+){0,2})?"
_CHAIR = (
    r"(?:The|Mr\.?|Madam)(?i:(?: (?:acting|assistant|deputy|temporary|vice|first|second)){0,3}"
    r" (?:speaker|president|chair(?:man|woman)?|presiding officer|clerk|chief justice)"
    r"(?: pro tempore)?)"
)
_CHAIR_IN_CAPITALS = rf"(?=The (?:Acting )?[A-Z]{{4}}){_CHAIR}"
_SEVERAL = (
    r"(?:(?:(?:Some|An|Several) [Hh]on|Hon)(?:\.|ourable)|(?:An? )?(?i:government|opposition))"
    r" (?i:members?|senators?)|Noble Lords"
)
_OFFICE = (
    r"The (?=[^:()]{0,60}(?:Minister|Secretary|Chancellor|Leader|General|Commissioner|President"
    r"|Treasury|Household|Chair))[A-Z][^:().]{2,160}?"
)
_JOB = (
    r"\b(?:Officer|Analyst|President|Director|Chair\w*|Relations|Founder|Treasurer|Counsel|Head"
    r"|Secretary|Controller|Manager|C[EFOT]O|[ES]?VP|IR)\b"
)
_FORMS = (
    # The Congressional Record: Mr. RUIZ of Ohio. The SPEAKER pro tempore (Ms. Moss).
    rf"(?P<name>{_MEMBER}{_STATE}|{_CHAIR_IN_CAPITALS})(?: {_ASIDE}| \[\w+\])?\.(?:\s+|$)",
    # Any Hansard: The DEPUTY SPEAKER (Mr Cole) (14:02):
    rf"(?P<name>{_CHAIR}) {_ASIDE}(?<!\d\)){_CLOCK}?{_END}",
    rf"(?P<name>{_CHAIR_IN_CAPITALS}){_CLOCK}?:",
    rf"(?P<name>{_SEVERAL})" + _END,
    # Australia: Mr RUIZ (Skerry—Minister for Ports) (14:02):
    rf"(?P<name>{_MEMBER}) \((?P<seat>[^()\d—]{{1,120}})(?:—[^()]{{1,400}})?\){_CLOCK} ?[:—]",
    # Westminster: The Minister for Ports (Ana Ruiz): and Ana Ruiz (Skerry) (Lab):
    rf"(?P<office>{_OFFICE}) \((?=\S+ ){_PERSON}\)(?: {_ASIDE})?(?: \[V\])?{_END}",
    rf"{_PERSON} \((?P<seat>[^()\d]{{2,80}})\) \([A-Z][A-Za-z /-]{{1,16}}\)(?: \[V\])?{_END}",
    rf"(?=(?:Lord|Baroness|Earl|Viscount) ){_PERSON} \([A-Z][A-Za-z /-]{{1,16}}\){_END}",
    # Canada: Hon. Ana Ruiz (Minister of Ports, Lib.):
    rf"(?=(?:Right )?{_TITLE} ){_PERSON} \([^()]{{2,250}}, [A-Z][A-Za-z.]{{1,8}}\){_END}",
    # Earnings calls: Ana Ruiz -- Skerry Bank -- Analyst
    rf"{_PERSON}(?:, [^:]{{2,80}}?)? (?:--?|[–—]) (?=[^:]{{0,140}}?{_JOB})"
    r"(?![^:]{0,140}? (?!of |and |for |the |de )[a-z])[A-Z][^:]{1,160}" + _END,
    r"(?P<name>Operator)\s{1,8}\[\d+\]\s*$",
    # The European Parliament: Ana Ruiz (Renew), rapporteur. – (ES)
    rf"{_PERSON}(?: {_ASIDE})?(?:, [^:.–]{{2,200}})? ?\.\s{{1,3}}[–−-]\s(?:\([A-Z]{{2}}\) )?",
)
_ONLY_A_NAME = rf"{_CHAIR}|{_SEVERAL}|{_MEMBER}{_STATE}"
_SHAPED_AS_NAME = r"(?!The )[A-ZÀ-Þ][\w'’-]+(?: [a-z'’]{1,3}){0,2}(?: [A-ZÀ-Þ][\w'’-]+){1,2}"
_SIGN = re.compile(r"[()–—−]|- |[A-Z]{2}|[Hh]on|[Mm]ember|senator|Lords|\[\d")
_LONGEST = 600


def label_in(text: str) -> tuple[Name, int] | None:
    """The name in the label that opens a line, and where the label ends."""
    if not _SIGN.search(text, 0, 200):
        return None
    opening = text[:_LONGEST].replace("\xa0", " ")
    for form in _compiled():
        if (match := form.match(opening)) and (name := _name(match)):
            return name, match.end()
    return None


@cache
def _compiled() -> list[re.Pattern[str]]:
    # A number before the label is that of a question on the order paper.
    return [re.compile(rf"\s{{0,40}}(?:<bullet> ?|[TQ]?\d\d?\. )?{form}") for form in _FORMS]


def _name(match: re.Match[str]) -> Name | None:
    written, groups = match["name"].strip(), match.groupdict()
    # Beside a seat or a party, Read and Story are surnames.
    vouched = match.string.startswith(" (", match.end("name")) or groups.get("office")
    if re.fullmatch(_ONLY_A_NAME, written) or (vouched and re.fullmatch(_SHAPED_AS_NAME, written)):
        name: Name | None = names.parts(written)
    else:
        name = names.plausible(written)
    # "Washington. – " is a dateline.
    if name is None or not (name.titled or name.role or len(name.words) > 1 or "(" in match[0]):
        return None
    return replace(name, post=groups.get("office"), seat=groups.get("seat"))


class Roll:
    """A record gives a member's post or seat once, and after that only the post or the name."""

    def __init__(self) -> None:
        self._latest: dict[str, str] = {}
        self._first_seats: dict[str, str] = {}

    def knows(self, name: Name) -> bool:
        return name.written in self._latest

    def speaker(self, name: Name) -> str:
        written = name.written
        if name.seat:
            namesake = self._first_seats.setdefault(written, name.seat) != name.seat
            self._latest[written] = f"{written} ({name.seat})" if namesake else written
        if name.post:
            self._latest[name.post] = self._latest[names.without_role(name.post)] = written
        return self._latest.get(written, written)

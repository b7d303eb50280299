"""Whether the words before a colon can be a speaker's name, and what that name is made of."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from claimsift.languages import GRAMMAR, NAMES, WRITING
from claimsift.languages.rules import Words

_VARIANTS = str.maketrans(dict(WRITING.variants_in_names))
_VOWEL_MARK = re.compile(f"[{WRITING.vowel_marks}]")


def _fold(word: str) -> str:
    return _VOWEL_MARK.sub("", word.casefold().translate(_VARIANTS))


def _words(words: Words) -> frozenset[str]:
    return frozenset(map(_fold, words))


_MALE, _FEMALE = _words(NAMES.male_titles), _words(NAMES.female_titles)
_SHORT_OFFICES = dict(NAMES.short_offices)
_OFFICES = _words(NAMES.offices) | {*_SHORT_OFFICES, *_SHORT_OFFICES.values()}
_TITLES = _MALE | _FEMALE | _words(NAMES.courtesy_titles) | _OFFICES
_WITHIN_TITLES = _words(NAMES.within_titles)
_ROLES, _SUFFIXES, _PARTICLES = _words(NAMES.roles), _words(NAMES.suffixes), _words(NAMES.particles)
_AUDIENCES = _words(NAMES.audiences)
_SHORTENED = _TITLES | _SUFFIXES | {"st", "rt"}
_HEADINGS, _OPENS_HEADING = _words(NAMES.headings), _words(NAMES.opens_heading)

_ASIDE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]")
_ROLE_FOLLOWS = re.compile(
    rf"[{WRITING.commas}](?! ?[JS][Rr]\b)| (?:--|[-–—|/]) | ?/ ?(?=[{WRITING.caseless_letters}])"
)
_TOKEN = re.compile(rf"[^\W\d_][\w.'’\-{WRITING.vowel_marks}]*,?|#?\d{{1,3}}|&")
_ENDS_SENTENCE = re.compile(rf"[!{WRITING.question_marks}]|[^\W\d_]{{5}}\. ")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+")


@dataclass(frozen=True)
class Name:
    written: str
    """The label without the role or aside that follows the name."""
    words: tuple[str, ...]
    """Folded, without titles."""
    gender: str | None
    office: str | None
    suffix: str | None
    titled: bool
    role: bool
    """A description, such as AUDIENCE MEMBER or Speaker 2, and not a person's name."""
    place: tuple[str, ...] = ()
    """What tells namesakes apart, as in Mr. RUIZ of Ohio."""
    post: str | None = None
    """Like the seat, what an official record gives beside the name."""
    seat: str | None = None

    @property
    def capitals(self) -> bool:
        """McCONNELL and DeSANTIS count."""
        small = sum(map(str.islower, self.written))
        return sum(map(str.isupper, self.written)) > 2 * small


@lru_cache(maxsize=4096)
def parts(label: str) -> Name:
    """Take apart a label that is known to be a speaker's."""
    written = " ".join(label.split())
    words = [_fold(word.strip(",")) for word in written.split()]
    suffix = words.pop() if len(words) > 1 and words[-1] in _SUFFIXES else None
    known = _TITLES | _WITHIN_TITLES if _TITLES.intersection(words[:3]) else _TITLES
    count = next((at for at, word in enumerate(words) if word not in known), len(words))
    titles, own = words[:count], words[count:]
    of = own.index("of") if {*titles} - {"the"} and "of" in own[1:] and own[0] != "of" else len(own)
    own, place = own[:of], own[of + 1 :]
    offices = [_SHORT_OFFICES.get(title, title) for title in titles if title in _OFFICES]
    described = any(word in _ROLES and len(word) > 1 for word in own) or written in ("Q", "A")
    return Name(
        written=written,
        words=tuple(own),
        gender="m" if _MALE & {*titles} else "f" if _FEMALE & {*titles} else None,
        office=offices[-1] if offices else None,
        suffix=suffix,
        titled=bool({*titles} - {"the", "us"}),
        role=not own or described or any(map(str.isdigit, written)),
        place=tuple(place),
    )


UNKNOWN = parts("")
"""Somebody else, whom the transcript does not name or is unsure of."""


def without_role(label: str) -> str:
    """ "SEN. ANA RUIZ (D-NM), CANDIDATE" gives "SEN. ANA RUIZ"."""
    return _ROLE_FOLLOWS.split(_ASIDE.sub("", label), maxsplit=1)[0].strip()


@lru_cache(maxsize=4096)
def plausible(label: str) -> Name | None:
    """The name in a label, or None if the label reads as a heading or as part of a sentence."""
    label = " ".join(label.split())
    written = without_role(label)
    tokens = written.split()
    if not 1 <= len(tokens) <= 7 or not all(map(_TOKEN.fullmatch, tokens)):
        return None
    folded = [_fold(token.strip(",")) for token in tokens]
    if not tokens[0][0].isalpha() or folded[0] in _OPENS_HEADING:
        return None
    for at, (token, word) in enumerate(zip(tokens, folded, strict=True)):
        # Story and Read are surnames too, where a title leads.
        surname = 0 < at == len(tokens) - 1 and (folded[at - 1] in _TITLES - {"the"})
        if _is_heading(word) and not surname and not _INITIALS.fullmatch(token):
            return None
        if token[0].islower() and word.split("-")[0] not in _PARTICLES | _ROLES | _TITLES:
            return None
        if token.endswith(".") and word not in _SHORTENED and not _INITIALS.fullmatch(token):
            return None
        if token[-1].isdigit() and at and folded[at - 1] not in _ROLES - {"question", "answer"}:
            return None
    # "Thanks, and here is the thing:" has a name's start but not a role's end.
    role = _ASIDE.sub("", label)[len(written) :].split()
    if sum(word.islower() for word in role) > (3 if len(tokens) > 1 else 0):
        return None
    telling = [word for word in role if word not in NAMES.within_roles]
    if any(word.islower() and word in _HEADINGS for word in telling):
        return None
    if any(_is_heading(_fold(word)) for word in telling if not word.isascii()):
        return None
    if role and _ENDS_SENTENCE.search(_ASIDE.sub("", label)):
        return None
    return parts(written)


def displayed(label: str) -> Name | None:
    """Meeting tools show whatever people typed, such as "dana k" or "Ruiz, Ana"."""
    words = without_role(label).split()
    name = plausible(label)
    if name and "," in label and len(words) == 1 and not name.capitals:
        return parts(label)
    if name or not 1 <= len(words) <= 4 or label.rstrip().endswith(tuple(WRITING.stops)):
        return name
    if _is_heading(_fold(words[0])):
        return None
    small = sum(word.islower() for word in words)
    return parts(" ".join(words)) if len(words) <= 2 or small <= 1 else None


def are_forms_of_address(names: Iterable[Name]) -> bool:
    """A speech turns to "Mr. President:" and to its audience, and nobody answers."""
    holders, audience = set(), False
    for name in names:
        words = [_fold(word.strip(",")) for word in name.written.split()]
        if any(word in _AUDIENCES or word[1:] in _AUDIENCES for word in words):
            audience = True
        elif name.titled and len(words) > 1 and words[0] != "the" and not name.capitals:
            holders.add(name)
        else:
            return False
    return all(name.role for name in holders) and (audience or len(holders) == 1)


def _is_heading(word: str) -> bool:
    joined = len(word) > 2 and word[0] in GRAMMAR.joined_conjunctions
    return word in _HEADINGS or (joined and word[1:] in _HEADINGS)

"""Countries, American states and groups of countries, by their names and adjectives."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from claimsift.languages import LANGUAGES, NAMES
from claimsift.languages.statistics import spellings
from claimsift.languages.terms import folded_set
from claimsift.languages.tokens import Found, Phrases, Token, tokens_of

WORLD = "world"
_EUROZONE = "AT BE CY DE EE ES FI FR GR HR IE IT LT LU LV MT NL PT SI SK"
_EU = f"{_EUROZONE} BG CZ DK HU PL RO SE"
_G7, _GCC = "CA DE FR GB IT JP US", "AE BH KW OM QA SA"
_SOUTH_AMERICA = "AR BO BR CL CO EC GY PE PY SR UY VE"
_MEMBERS = {
    "G7": _G7,
    "G20": f"{_G7} AR AU BR CN ID IN KR MX RU SA TR ZA",
    "BRICS": "BR CN IN RU ZA",
    "EU": _EU,
    "eurozone": _EUROZONE,
    "OECD": f"""{_G7} AT AU BE CH CL CO CR CZ DK EE ES FI GR HU IE IL IS KR LT LU LV MX NL NO NZ PL
        PT SE SI SK TR""",
    "GCC": _GCC,
    "arab": f"{_GCC} DJ DZ EG IQ JO KM LB LY MA MR PS SD SO SY TN YE",
    "europe": f"{_EU} AL BA BY CH GB IS MD ME MK NO RS RU UA",
    "africa": """AO BF BI BJ BW CD CF CG CI CM CV DJ DZ EG ER ET GA GH GM GN GQ GW KE KM LR LS LY MA
        MG ML MR MU MW MZ NA NE NG RW SC SD SL SN SO SS ST SZ TD TG TN TZ UG ZA ZM ZW""",
    "asia": f"""{_GCC} AF BD BN BT CN ID IL IN IQ IR JO JP KG KH KR KZ LA LB LK MM MN MV MY NP PH PK
        SG SY TH TJ TL TM UZ VN YE""",
    "south america": _SOUTH_AMERICA,
    "latin america": f"{_SOUTH_AMERICA} CR CU DO GT HN HT MX NI PA SV",
}
GROUPS = {group: frozenset(members.split()) for group, members in _MEMBERS.items()}
"""Their members in 2025."""
_EUROSTAT = {"EL": "GR", "UK": "GB", "EU27_2020": "EU", "EA20": "eurozone"}
_WORLD_BANK = {"WLD": WORLD, "EUU": "EU", "EMU": "eurozone", "XKX": "XK"}
_GEORGIAS = {"GE", "US-GA"}
_ASIDE = re.compile(r"\s*\(.*")


@cache
def names() -> list[tuple[str, str]]:
    """Each with its ISO 3166 code."""
    left_out = folded_set(NAMES.not_places)
    return [*(each for each in _territories() if each[0] not in left_out), *NAMES.places]


def places_among(text: str, tokens: Sequence[Token]) -> list[Found[str]]:
    """A name has a capital, "US" has two, and "US$" is money. Groups need no capital."""
    return [
        found
        for found in _everyday().within(tokens)
        for written in [text[tokens[found.first].start : tokens[found.first].end]]
        if found.sense in (WORLD, *GROUPS) or not (written.islower() or written == "Us")
        if not text.startswith("$", tokens[found.last - 1].end)
    ]


@lru_cache(maxsize=10_000)
def code_of(name: str, code: str = "") -> str | None:
    """For a cell that holds a place and nothing else, or its code."""
    from babel.core import get_global

    for given in (code.removeprefix("OWID_"), name):
        if known := (_EUROSTAT | _WORLD_BANK).get(given):
            return known
        if given.isascii() and given.isupper() and len(given) in (2, 3):
            # An alias in two letters is another place, as FX is France without its overseas parts.
            aliases = get_global("territory_aliases") if len(given) == 3 else {}
            # A country that broke up has several heirs, whose codes together are no code.
            two_letters: str = "".join(aliases.get(given, [given]))
            if is_country(two_letters):
                return two_letters
    tokens = tokens_of(_ASIDE.sub("", name).rstrip("."))
    whole = (each.at(tokens, 0) for each in (_everyday(), _all_territories()))
    return next((found.sense for found in whole if found and found.last == len(tokens)), None)


@lru_cache(maxsize=10_000)
def state_of(name: str) -> str | None:
    """For an American state's name or postal code."""
    key = f"US-{name}" if len(name) == 2 else code_of(name)
    return "US-GA" if key in _GEORGIAS else key if key in _states() else None


def key_of(name: str) -> str:
    """What a place is stored and looked up by."""
    return code_of(name) or spelt(name)


def keys_for(key: str | None) -> set[str]:
    """Georgia is a country and a state. A table's other places say which it has."""
    return _GEORGIAS if key in _GEORGIAS else {key} if key is not None else set()


def meant_in(key: str, home: str) -> str:
    """Return which of its namesakes a speaker in `home` means."""
    if key not in _GEORGIAS or not home:
        return key
    return "US-GA" if home.startswith("US") else "GE"


def spelt(name: str) -> str:
    return "_".join(token.word for token in tokens_of(name))


def is_country(key: str) -> bool:
    return key in _countries()


def name_of(key: str, language: str = "en") -> str | None:
    from babel import Locale

    name: str | None = Locale(language).territories.get(key)
    return name


@cache
def _territories() -> list[tuple[str, str]]:
    from babel import Locale

    return [
        (spelt(name), code)
        for language in LANGUAGES
        for code, name in Locale(language).territories.items()
        if code.isalpha() and code not in ("EU", "EZ", "UN")
    ]


@cache
def _all_territories() -> Phrases[str]:
    return Phrases(_territories())


@cache
def _countries() -> frozenset[str]:
    return frozenset(code for _, code in _territories())


@cache
def _states() -> frozenset[str]:
    named = (*NAMES.places, *spellings("places"))
    return frozenset(key for _, key in named if key.startswith("US-"))


@cache
def _everyday() -> Phrases[str]:
    adjectives = [(word, code) for name, code in names() for word in _adjectives(name)]
    with_and = [(name.replace("&", "and"), code) for name, code in names()]
    named = [*adjectives, *with_and, *names(), *spellings("places")]
    # Arabic's "for" swallows the first letter of the article.
    return Phrases([*((f"ل{name[1:]}", key) for name, key in named if name[:2] == "ال"), *named])


def _adjectives(name: str) -> list[str]:
    """Most of these are no words, which does no harm."""
    if name.isascii():
        roots = name, name.rstrip("aeoy")
        return [
            root + end
            for root in roots
            for end in ("n", "an", "ian", "ese", "i", "ns", "ans", "ians", "is")
        ]
    root = re.sub("^ال|(?:يا|يه|ا)$", "", spelt(name))
    return [f"ال{root}{end}" for end in ("ي", "يه", "يين")] if len(root) > 2 else []

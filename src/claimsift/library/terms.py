"""The form in which words are indexed and searched.

Libraries store these terms, so a change here needs a migration that indexes their text again.
"""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

DIGITS = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹٫٬", "01234567890123456789.,")
_FOLDED = DIGITS | str.maketrans("ٱىیةک’", "اييهك'", "ـ\u200c\u200d\u00ad")
# After decomposition these are accents, Arabic vowels and the hamza above or below a letter.
_MARKS = re.compile("[\u0300-\u036f\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+(?:'[a-z]+)?")
_ARABIC_PREFIX = re.compile(r"^(?:و?[بكف]?ال|و?لل)(?=..)|^و(?=...)")
_ARABIC_SUFFIX = re.compile(r"(?<=...)(?:ها|هم|ان|ات|ون|ين|يه|ه|ي|ا|ت)$")
_stemmers = threading.local()


def folded(text: str) -> str:
    """Lower case, with no accents or vowel marks and one spelling of each letter and digit."""
    text = text.lower()
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text)).translate(_FOLDED)
    return _THOUSANDS.sub("", text).replace("%", " percent ").replace("٪", " percent ")


def folded_words(text: str) -> list[str]:
    return _WORD.findall(folded(text))


_COMMON = frozenset(
    folded_words(
        """
        a about after again all also am an and any are as at be because been before being but by
        can cannot could did do does doing for from had has have having he her here him his how i
        if in into is it its just let me my no nor not now of on or our out over s say said says
        she so some such than that the their them then there these they this those to too up very
        was we well were what when where which while who whom why will with would you your
        في من إلى على عن مع أن إن أو ثم هذا هذه ذلك تلك التي الذي الذين هو هي هم نحن أنا أنت كان
        كانت قد لقد وقد لا لم لن ما ليس كل بعد قبل بين عند حتى إذا كما لكن ولكن أنه أنها وفي ومن
        خلال منذ به بها له لها فيه فيها هناك يا قال وقال بأن أي و
        """
    )
)


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, in order."""
    return list(filter(None, map(_stem, folded_words(text))))


@lru_cache(maxsize=200_000)
def _stem(word: str) -> str:
    if word.endswith("n't") or (word := word.partition("'")[0]) in _COMMON:
        return ""
    if not word.isascii():
        return _ARABIC_SUFFIX.sub("", _ARABIC_PREFIX.sub("", word))
    if not hasattr(_stemmers, "english"):  # A stemmer must not be shared between threads.
        _stemmers.english = Stemmer.Stemmer("english")
    return str(_stemmers.english.stemWord(word))

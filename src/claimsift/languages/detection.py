"""Which language a text is in, from its script and its commonest words.

Only English and Arabic have to be right. Other languages are named so that a warning can say what
was seen, and "und" (undetermined) stands for the rest.
"""

import re
from collections import Counter

_NAMES = {
    **{"en": "English", "ar": "Arabic", "fa": "Persian", "ur": "Urdu", "ps": "Pashto"},
    **{"ku": "Kurdish", "de": "German", "fr": "French", "es": "Spanish", "pt": "Portuguese"},
    **{"it": "Italian", "nl": "Dutch", "tr": "Turkish", "id": "Indonesian", "he": "Hebrew"},
    **{"el": "Greek", "ja": "Japanese", "ko": "Korean", "zh": "Chinese"},
}
# A word that is also English, or a common part of a name (de, la, van), is evidence of nothing.
_COMMON_WORDS = {
    "en": "the of and to that is it for we you they was are have has had not this with be been he "
    "she will would what but from by at our their were who there than about his her more said "
    "up when which after since how year years percent",
    "de": "und das ist nicht ein eine einen ich wir sie mit für auf dem sich auch wird sind haben "
    "dass zu im um wurde bei nach aus über gibt werden der",
    "fr": "les des est et une que qui dans pas nous vous sur au aux du ce cette sont avec il je "
    "ont été le ne à pour",
    "es": "el los las que y es una por con para del se más pero está como su al ha han en año",
    "pt": "não que uma os são com para foi em dos das mais ao é pelo na um está",
    "it": "il che è non della una sono gli più nel con di alla anche questo degli",
    "nl": "het een niet zijn dat voor ik wij op ook heeft naar wordt te dit zij en",
    "tr": "bir ve bu için ile çok değil daha olarak yüzde olan gibi",
    "id": "yang tidak ini itu dengan untuk dari akan adalah kami pada",
}
_LANGUAGES_OF: dict[str, list[str]] = {}
for _code, _words in _COMMON_WORDS.items():
    for _word in _words.split():
        _LANGUAGES_OF.setdefault(_word, []).append(_code)

_LATIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]+")
_ARABIC_WORD = re.compile(r"[\u0620-\u065f\u066e-\u06d3\u06d5\ufb50-\ufdff\ufe70-\ufefc]+")
_OTHER_LETTER = re.compile(r"[^\W\d_\x00-\u02ff\u0600-\u06ff\u1e00-\u1eff\ufb00-\ufeff]")
_OTHER_SCRIPTS = {
    "ja": re.compile(r"[\u3040-\u30ff]"),
    "ko": re.compile(r"[\uac00-\ud7af]"),
    "zh": re.compile(r"[\u4e00-\u9fff]"),
    "he": re.compile(r"[\u05d0-\u05ea]"),
    "el": re.compile(r"[\u0391-\u03c9]"),
}
_OWN_LETTERS = {
    "ps": re.compile("[ټډړږښځڅڼۍې]"),
    "ku": re.compile("[ڕڵێۆە]"),
    "ur": re.compile("[ٹڈڑںےہ]"),
}
# Arabic borrows پ, چ and گ for foreign names, and is sometimes typed with the Persian ی and ک.
_PERSIAN_SIGN = re.compile(r"[پچژگیک]|\b(?:است|را|از|در|شده?|بود)\b")
_ARABIC_SIGN = re.compile(r"[ةيكىإأ]|\b[وب]?ال")
_ARABIC_SCRIPT = ("ar", "fa", *_OWN_LETTERS)
_SAMPLE = 3000


def language_of(text: str, context: str = "en") -> str:
    """An ISO 639 code. Text too short to tell is taken to be in the language of its `context`."""
    if len(text) > 10 * _SAMPLE:
        text = " ".join(text[at : at + _SAMPLE] for at in range(0, len(text), len(text) // 10))
    latin = _LATIN_WORD.findall(text)
    if not text.isascii():
        arabic = _ARABIC_WORD.findall(text)
        if len(_OTHER_LETTER.findall(text)) > sum(map(len, latin + arabic)):
            return next((code for code, own in _OTHER_SCRIPTS.items() if own.search(text)), "und")
        # Words, not letters: an Arabic post may carry a long link or a few Latin names.
        if arabic and len(arabic) >= len(_LATIN_WORD.findall(re.sub(r"http\S+|@\w+", "", text))):
            return _in_arabic_script(text, len(arabic), context)
    return _in_latin_script(latin, context) if latin else context


def can_share_words(first: str, second: str) -> bool:
    """Languages in Latin letters share names and figures, and a short text is easily misjudged."""
    return first == second or {first, second} <= {*_COMMON_WORDS, "und"}


def is_right_to_left(code: str) -> bool:
    return code in (*_ARABIC_SCRIPT, "he")


def language_name(code: str) -> str:
    return _NAMES.get(code, "another language")


def _in_arabic_script(text: str, words: int, context: str) -> str:
    for code, letters in _OWN_LETTERS.items():
        if len(letters.findall(text)) > words / 8:
            return code
    persian, arabic = len(_PERSIAN_SIGN.findall(text)), len(_ARABIC_SIGN.findall(text))
    if context in _ARABIC_SCRIPT and abs(persian - arabic) < 3:
        return context
    if persian <= arabic:
        return "ar"
    return context if context in _OWN_LETTERS else "fa"


def _in_latin_script(words: list[str], context: str) -> str:
    votes = Counter(code for word in words for code in _LANGUAGES_OF.get(word.lower(), ()))
    if context not in _COMMON_WORDS and context != "und":
        context = "en"
    best, count = votes.most_common(1)[0] if votes else (context, 0)
    if count >= max(2 * votes[context] + 2, len(words) / 12):
        return best
    # Lists of names have no common words either, but they are in capitals.
    small = sum(word.islower() for word in words)
    accented = sum(word.islower() and not word.isascii() for word in words)
    if votes[context] <= small / 50 and (small >= 25 or accented >= max(2, small / 5)):
        return "und" if context == "en" else context
    return context

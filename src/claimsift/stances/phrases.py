"""Cutting a perspective into the units of an explanation, as offsets into its text."""

import re

Span = tuple[int, int]

# From the first letter or digit of a word to its last, with a currency or per cent sign.
_WORD = re.compile(r"[$€£]?\w(?:[^\s—]*[\w%٪\u064b-\u0652])?")
_PAUSE = re.compile(r"[,;:.!?()—–،؛؟]|--")
_OPENERS = frozenset(
    """
    a an the this that these those his her its our their my your some any each every no
    about above across after against among as at before below between by despite during for from
    in into less like more of on over per since than through to under until with within without
    although and because but if nor or so though unless when where whether which while who yet
    am are be been can cannot could did do does had has have is may might must shall should was
    were will would not never aren't can't didn't doesn't don't hasn't haven't isn't wasn't won't
    he i it she there they we you
    في من إلى الى على عن مع بين بعد قبل خلال منذ حتى عند ضد دون حول نحو
    أن إن لأن لكن ولكن بل أو ثم إذا لو الذي التي الذين بينما رغم حيث
    لا لم لن ما ليس ليست ولا ولم قد لقد وقد سوف كان كانت هذا هذه ذلك تلك هو هي هم نحن
    """.split()  # noqa: SIM905
)
CONTENT_WORDS_IN_A_CHUNK = 3


def words(text: str) -> list[Span]:
    return [word.span() for word in _WORD.finditer(text)]


def chunks(text: str) -> list[Span]:
    """Shallow chunks: a run of function words with the few content words that follow it."""
    spans: list[Span] = []
    content = 0
    for start, end in words(text):
        opener = text[start:end].lower().replace("’", "'") in _OPENERS
        if (
            not spans
            or _PAUSE.search(text, spans[-1][1], start)
            or content >= (1 if opener else CONTENT_WORDS_IN_A_CHUNK)
        ):
            spans.append((start, end))
            content = 0
        spans[-1] = (spans[-1][0], end)
        content += not opener
    return spans

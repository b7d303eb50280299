"""Close pairs with one word changed, on which the adapter is held to its base's judgement.

Arguments teach that a text which shares a claim's words tends to support it. The base knows better.
"""

import random
import re
from collections import defaultdict
from collections.abc import Sequence

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from claimsift.lab.datasets.stance import Pair

UNLABELLED = "unlabelled"
SHARE_UNCHANGED = 0.25
_CLAUSE = re.compile(r"(?:[^\s,;:(]+ ){4,13}[^\s,;:(]*\w(?=[,;:] | \(|\.$)")


def swapped_pairs(sentences: Sequence[str], count: int, rng: random.Random) -> list[Pair]:
    """A sentence's first clause as the claim, with a word that others have in the same place."""
    fillers: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for words in map(str.split, sentences):
        for before, word, after in zip(words, words[1:], [*words[2:], ""], strict=False):
            if (bare := word.rstrip(".,")).isalnum() and bare.lower() not in ENGLISH_STOP_WORDS:
                fillers[before, after if bare == word else ""][bare] = None
    pairs: list[Pair] = []
    for sentence in rng.sample(sentences, len(sentences)):
        if len(pairs) == count:
            break
        if not (clause := _CLAUSE.match(sentence)) or _is_a_fragment(clause[0]):
            continue
        words = clause[0].split()
        choices = {
            place: others
            for place in range(1, len(words))
            if words[place] in (known := fillers[words[place - 1], "".join(words[place + 1 :][:1])])
            and (others := [word for word in known if _same_kind(word, words[place])])
        }
        if choices:
            if rng.random() > SHARE_UNCHANGED:
                place = rng.choice(list(choices))
                words[place] = rng.choice(choices[place])
            pairs.append(Pair(" ".join(words) + ".", sentence, UNLABELLED))
    return pairs


def _is_a_fragment(clause: str) -> bool:
    opener = r"(According|After|Although|As|At|Because|By|For|If|In|On|Since|Under|When|While) "
    return bool(re.match(opener, clause))


def _same_kind(word: str, other: str) -> bool:
    def kind(text: str) -> tuple[bool, ...]:
        return text[0].isupper(), text[0].isdigit(), *map(text.endswith, ("s", "ed", "ing"))

    return word != other and kind(word) == kind(other)

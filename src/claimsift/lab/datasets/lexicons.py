"""English word lists. An entry is in lower case and may have several words."""

import json
import re
from collections import defaultdict
from importlib.resources import files

from claimsift.errors import needs_extra
from claimsift.lab.datasets.files import fetch

Lexicons = dict[str, list[str]]

_CUE_FILES = {
    "assertives": "assertives_hooper1975.txt",
    "factives": "factives_hooper1975.txt",
    "hedges": "hedges_hyland2005.txt",
    "implicatives": "implicatives_karttunen1971.txt",
    "report": "report_verbs-RecasensACL13.txt",
    "bias": "bias-lexicon-RecasensACL13.txt",
}


def linguistic_cues() -> Lexicons:
    """The six lists of Recasens et al. (2013), and MPQA's subjectivity clues."""
    lists = {name: _entries(f"recasens/{file}") for name, file in _CUE_FILES.items()}
    return lists | {"subjectivity": sorted({word for words in mpqa().values() for word in words})}


def mpqa() -> Lexicons:
    """Wilson et al. (2005), by strength and prior polarity, such as "weaksubj positive"."""
    lists = defaultdict(set)
    for line in _entries("mpqa/subjclueslen1-HLTEMNLP05.tff"):
        clue = dict(re.findall(r"(\w+)=(\S+)", line))
        polarity = clue["priorpolarity"]
        if polarity not in ("positive", "negative"):
            polarity = "neutral"
        lists[f"{clue['type']} {polarity}"].add(clue["word1"])
    return {name: sorted(lists[name]) for name in sorted(lists)}


def opinion_words() -> Lexicons:
    """Hu and Liu (2004)."""
    return {side: _entries(f"hu-liu/{side}-words-Liu05.txt") for side in ("positive", "negative")}


def nrc_emotions() -> Lexicons:
    """Mohammad and Turney (2010): eight emotions and two polarities."""
    with needs_extra("lab", "The NRC emotion lexicon"):
        emotions = json.loads(files("nrclex.data").joinpath("nrc_en.json").read_bytes())
    names = sorted({name for names in emotions.values() for name in names})
    return {name: [word for word in emotions if name in emotions[word]] for name in names}


def _entries(file: str) -> list[str]:
    lines = fetch(f"lexicons/{file}").read_text("utf-8", "replace").lower().splitlines()
    return sorted({line.strip() for line in lines} - {""})

"""Stance data: claims with perspectives or evidence."""

import csv
import json
import random
import re
from typing import Any, NamedTuple

from claimsift.lab.datasets.files import fetch, names

# One plain clause: the first auxiliary must be the main verb's, and nothing else may be negative.
_PLAIN = r"(?:(?!\b(?:that|who|which|if|when|and|but|no|not|never|only|all|any|some)\b|n['’]t).)+"
_NEGATABLE = re.compile(rf"({_PLAIN}?\b(?:should|must|will|would|is|are))( not)?( {_PLAIN})", re.I)


class Pair(NamedTuple):
    claim: str
    perspective: str
    stance: str


def perspectrum(split: str) -> list[Pair]:
    """Perspectrum's train, dev or test part, as the STANCY authors split it."""
    lines = fetch(f"stance/stancy/{split}.tsv").read_text("utf-8").split("\n")
    rows = [line.split("\t") for line in lines if line]
    return [
        Pair(claim, perspective, "supports" if label == "supports" else "opposes")
        for _, claim, perspective, label in rows
    ]


def mismatched(pairs: list[Pair], seed: int = 0) -> list[Pair]:
    """Each perspective under a random claim on another topic.

    Another topic means that the two claims share no word of five letters or more but "should".
    """
    rng = random.Random(seed)
    words = {p.claim: set(re.findall(r"\w{5,}", p.claim.lower())) - {"should"} for p in pairs}
    others = {
        claim: [other for other in words if other != claim and not words[claim] & words[other]]
        for claim in words
    }
    return [Pair(rng.choice(others[pair.claim]), pair.perspective, "neutral") for pair in pairs]


def negated(pairs: list[Pair]) -> list[Pair]:
    """Those whose claim a rule can negate, with it negated and supports and opposes swapped."""
    swap = {"supports": "opposes", "opposes": "supports"}
    return [
        Pair(f"{parts[1]}{'' if parts[2] else ' not'}{parts[3]}", perspective, swap[stance])
        for claim, perspective, stance in pairs
        if (parts := _NEGATABLE.fullmatch(claim))
    ]


def paraphrase_clusters() -> dict[str, int]:
    """A number for each training perspective of the official release, shared by its paraphrases."""
    split, pool, claims = (
        json.loads(fetch(f"stance/perspectrum/{name}_v1.0.json").read_bytes())
        for name in ("dataset_split", "perspective_pool", "perspectrum_with_answers")
    )
    texts = {perspective["pId"]: perspective["text"] for perspective in pool}
    return {
        texts[number]: min(cluster["pids"])
        for claim in claims
        if split[str(claim["cId"])] == "train"
        for cluster in claim["perspectives"]
        for number in cluster["pids"]
    }


def crowd_arguments() -> list[Pair]:
    """ArgKP and ValueEval'23. All their parts are here, since we test on neither."""
    pairs = [
        Pair(row["topic"], row["argument"], "supports" if row["stance"] == "1" else "opposes")
        for row in _table("stance/argkp/*.csv")
    ] + [
        Pair(row["Conclusion"], row["Premise"], "opposes" if against else "supports")
        for row in _table("stance/valueeval23/*.tsv", delimiter="\t", quoting=csv.QUOTE_NONE)
        for against in [row["Stance"] == "against"]
    ]
    return list(dict.fromkeys(pairs))


def climate_fever(split: str) -> list[Pair]:
    """Claim numbers divisible by 5 are the test part; a tenth of all claims is the dev part."""
    stances = {"SUPPORTS": "supports", "REFUTES": "opposes", "NOT_ENOUGH_INFO": "neutral"}
    parts = {0: "test", 5: "test", 1: "dev"}
    return [
        Pair(claim["claim"], evidence["evidence"], stances[evidence["evidence_label"]])
        for claim in json_lines("stance/climate-fever/climate-fever.jsonl")
        if parts.get(int(claim["claim_id"]) % 10, "train") == split
        for evidence in claim["evidences"]
    ]


def fever_symmetric() -> list[Pair]:
    return [
        Pair(row["claim"], row["evidence"], "supports" if row["label"] == "SUPPORTS" else "opposes")
        for row in json_lines("stance/fever-symmetric/fever_symmetric_dev.jsonl")
    ]


def emergent() -> list[Pair]:
    """Rumours with headlines. One that only reports the rumour takes no side."""
    stances = {"for": "supports", "against": "opposes", "observing": "neutral"}
    return [
        Pair(row["claimHeadline"], row["articleHeadline"], stances[row["articleHeadlineStance"]])
        for row in _table("stance/emergent/*.csv")
    ]


def ans(split: str) -> list[Pair]:
    """Pairs of an Arabic news title and a rewording that agrees or disagrees with it."""
    stances = {"agree": "supports", "disagree": "opposes", "other": "neutral"}
    return [
        Pair(row["s1"], row["s2"], stances[row["stance"]])
        for row in _table(f"stance/ans/{split}.csv")
    ]


def json_lines(file: str) -> list[Any]:
    with fetch(file).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def _table(pattern: str, **dialect: Any) -> list[dict[str, str]]:
    rows: list[dict[str, str]] = []
    for file in names(pattern):
        with fetch(file).open(encoding="utf-8-sig", newline="") as lines:
            rows += csv.DictReader(lines, **dialect)
    return rows

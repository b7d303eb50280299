"""A document is itself by what it says, and its repeats cost no more than reading it."""

import pytest

import claimsift
from claimsift.checking import repeats, term_index

CLAIM = "The harbour tram carries 30,000 passengers a day."
OTHERS = [
    "The ferry to Skerry Island stopped running in 2019.",
    "Rents in the old town rose by 12 percent last year.",
    "Three of the five libraries now open on Sundays.",
]
COUNT = "A count in May found that the harbour tram has 30,000 passengers on an average day."


@pytest.fixture
def evidence(tmp_path):
    def evidence(source, name="kept/copy.txt"):
        """What is shown for the claim in article.txt, when the library has this source."""
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text("\n\n".join(source))
        with claimsift.Library() as library:
            library.add(path)
            (tmp_path / "article.txt").write_text("\n\n".join([CLAIM, *OTHERS]))
            claims = claimsift.check(tmp_path / "article.txt", library=library, top=4).claims
        return [(p.text, p.stance) for c in claims if c.text == CLAIM for p in c.passages]

    return evidence


@pytest.mark.parametrize(
    "copy",
    [
        [CLAIM, *OTHERS],
        [CLAIM.upper(), *OTHERS, "A sentence that was cut later."],
        [CLAIM.replace("a day", "each day"), *OTHERS],
    ],
)
def test_a_renamed_or_edited_copy_does_not_support_itself(evidence, copy):
    assert evidence(copy) == []


def test_what_a_copy_says_differently_is_shown(evidence):
    corrected = CLAIM.replace("30,000", "13,000")
    assert evidence([corrected, *OTHERS]) == [(corrected, "opposes")]


@pytest.mark.parametrize("sentence", [COUNT, CLAIM])
def test_another_document_at_the_same_path_is_evidence(evidence, sentence):
    assert evidence([sentence, "Otters are back."], "article.txt") == [(sentence, "supports")]


def test_a_copy_does_not_hide_a_source_with_the_same_sentence(tmp_path):
    (tmp_path / "a-copy.txt").write_text("\n\n".join([CLAIM, *OTHERS]))
    (tmp_path / "survey.txt").write_text(f"{CLAIM}\n\nOtters are back.")
    claims = claimsift.check([CLAIM, *OTHERS], sources=tmp_path, top=4).claims
    (passage,) = next(claim for claim in claims if claim.text == CLAIM).passages
    assert passage.source.endswith("survey.txt")


def test_repeats_are_capped_and_leave_room_for_other_transcripts(tmp_path):
    (tmp_path / "rally.txt").write_text(f"ADA REYES: {CLAIM}\nBEN OKO: No.\nADA REYES: Thanks.")
    alone = claimsift.check([CLAIM] * 40, top=1).claims[0]
    assert [repeat.index for repeat in alone.repeats] == list(range(1, 11))
    beside = claimsift.check([CLAIM] * 40, sources=tmp_path, top=1).claims[0]
    assert [repeat.index for repeat in beside.repeats] == [*range(1, 10), None]


def test_more_claims_do_not_stem_the_document_again(monkeypatch):
    stemmed, terms = [], term_index.terms
    for module in (term_index, repeats):
        monkeypatch.setattr(module, "terms", lambda text: stemmed.append(text) or terms(text))
    claimsift.check([f"Pier {n} took {n * 7} tonnes of grain." for n in range(600)], top=20)
    assert 600 < len(stemmed) <= 600 + 3 * 20 * repeats.WORDINGS_CONSIDERED

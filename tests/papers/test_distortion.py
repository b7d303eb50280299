import re

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from claimsift.errors import ModelError
from claimsift.lab.datasets.lexicons import linguistic_cues
from claimsift.lab.datasets.worthiness import Event, events
from claimsift.lab.papers.distortion import arabic, transfer
from claimsift.lab.papers.distortion.debates import random_fifth, rows
from claimsift.lab.papers.distortion.entities import WINDOW, Recogniser, Remembered
from claimsift.lab.papers.distortion.knn import DistortionKnn, worthiness
from claimsift.lab.papers.distortion.transformer import Distortion
from claimsift.lab.papers.training import Schedule
from claimsift.lab.papers.words import lower_tokens
from claimsift.records.documents import Sentence

CORPUS = ["We built 12 piers.", "We built boats, boats, boats, boats.", "we rested"]


def distorted(text, **settings):
    return Distortion(**settings).fit(CORPUS).transform([text])[0]


def sentences(texts):
    return [Sentence(index=index, text=text) for index, text in enumerate(texts)]


@pytest.fixture
def table_2(shared, data):
    """The paper's sentence, its rows by their label, and the cues."""
    paper = (shared / "papers/text-distortion.txt").read_text("utf-8")
    table = re.search(r"Original claim (.*?) of thematic and", paper)[1]
    sentence, *cells = re.split(r" (C ?= ?\d+(?: & LC\+NE)?) ", table)
    cues = [entry for entries in linguistic_cues().values() for entry in entries]
    return sentence, dict(zip(cells[::2], cells[1::2], strict=True)), cues


def test_table_2_without_rare_words(table_2):
    sentence, rows, cues = table_2
    debates = [s.text for event in events("clef2018-train") for s in event.sentences]
    assert Distortion(0).fit(debates).transform([sentence]) == [rows["C=0"]]
    assert Distortion(0, cues).fit(debates).transform([sentence]) == [rows["C = 0 & LC+NE"]]


def test_table_2_with_frequencies_in_the_order_that_its_rows_imply(table_2):
    sentence, rows, cues = table_2
    labels = {2000: "C = 2000 & LC+NE", 3500: "C = 3500 & LC+NE"}
    once, twice = (set(lower_tokens(rows[label])) for label in labels.values())
    words = {word for word in lower_tokens(sentence) if word.isalnum()}
    corpus = [*words, *(words - once), *(words - twice)]
    corpus += [f"once{n}" for n in range(2000 - len(words & once))]
    corpus += 2 * [f"twice{n}" for n in range(1500 - len(words & (twice - once)))]
    for C, label in labels.items():
        assert Distortion(C, cues).fit(corpus).transform([sentence]) == [rows[label]]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"C": 0}, "** ***** ## ***** , *** *#* *****"),
        ({"C": 3}, "** ***** 12 piers , and A4s *****"),
        ({"C": 3, "unseen": "masked"}, "** ***** 12 piers , *** *#* *****"),
        ({"C": 4, "counting": "sentences"}, "** ***** 12 piers , and A4s boats"),
        ({"C": 0, "LC": ["we built", "boats sank"]}, "We built ## ***** , *** *#* *****"),
        ({"C": 0, "NE": lambda texts: [[(13, 15)]]}, "** ***** ## piers , *** *#* *****"),
    ],
)
def test_what_is_kept(settings, expected):
    assert distorted("We built 12 piers, and A4s boats", **settings) == expected


def test_frequencies_can_come_from_the_document_itself():
    distortion = Distortion(2, counted_in="document").fit(CORPUS)
    assert distortion.transform(["We like piers", "piers"]) == ["We like *****", "*****"]


def test_a_random_fifth_shares_no_sentence_with_the_rest():
    debates = [Event(name, sentences(name * n for n in range(1, 11)), (0, 1) * 5) for name in "ab"]
    held, others = random_fifth(debates, 0)
    assert sorted(held.labels) == [0, 0, 1, 1]
    assert sorted(zip(*rows([held, *others]), strict=True)) == sorted(
        zip(*rows(debates), strict=True)
    )


@given(st.text(), st.integers(0, 8))
def test_distortion_only_masks(text, C):
    plain = "".join(text.split())
    masked = "".join(distorted(text, C=C, unseen="masked").split())
    assert all(after in (before, "*", "#") for before, after in zip(plain, masked, strict=True))


def test_it_works_in_scikit_learns_grid_search(tiny_recogniser):
    recogniser = Recogniser.named(tiny_recogniser)
    assert clone(Distortion(NE=recogniser)).NE is recogniser
    steps = Distortion(), TfidfVectorizer(token_pattern=r"\S+"), KNeighborsClassifier(1)
    search = GridSearchCV(make_pipeline(*steps), {"distortion__C": [0, 2]}, cv=2)
    assert search.fit(["tax", "hug"] * 4, [1, 0] * 4).best_params_ == {"distortion__C": 2}


def test_ranking_by_signed_distance():
    distances, signs = np.array([[0.2], [0.4], [1.0], [0.6], [0.2]]), np.c_[[1, 1, 1, -1, -1]]
    assert 2 * worthiness(distances, signs) - 1 == pytest.approx([1, 0.75, 0, -0.5, -1])


def test_neighbours_are_those_of_scikit_learn():
    queries = ["we built piers", "boats rested"]
    ranker = DistortionKnn(Distortion(99), "char", 2).fit([Event("", sentences(CORPUS), (1, 0, 0))])
    distances, signs = ranker.neighbours(sentences(queries))
    theirs = KNeighborsClassifier(2).fit(ranker.vectors, [1, 0, 0])
    expected, rows = theirs.kneighbors(ranker.tfidf.transform(queries))
    assert distances == pytest.approx(expected)
    assert (signs == np.where(rows == 0, 1, -1)).all()


def test_a_lone_sentence_is_scored_by_its_own_distance():
    ranker = DistortionKnn(Distortion(99), "char", 1).fit([Event("", sentences(CORPUS), (1, 0, 0))])
    scores = [ranker.score(sentences([text]))[0] for text in (CORPUS[0], CORPUS[2], "?")]
    assert scores == pytest.approx([1, 0, 0.5])


def test_arabic_is_normalised_and_cues_are_found_under_clitics():
    distortion = Distortion(0, ["يعتقد", "ضريبة", "على الأرجح"], language="ar").fit([])
    text = "وأَعْتَقِدُ أن بالضريبـة ٢٥ على الارجح ـ على"
    assert distortion.transform([text]) == ["واعتقد ** بالضريبه ## علي الارجح ***"]


def test_the_glossary_covers_the_six_short_lists(data):
    lists = linguistic_cues()
    counts = arabic.coverage(lists, ["I believe it, I believe."])
    assert counts["assertives"] == {
        "entries": 66,
        "translated": 66,
        "uses": 2,
        "translated_uses": 2,
    }
    del counts["subjectivity"]
    assert all(count["translated"] > 0.98 * count["entries"] for count in counts.values())
    assert "يعتقد" in arabic.translations("believe")


def test_entities_are_found_beyond_the_first_window(tiny_recogniser):
    recogniser = Recogniser.named(tiny_recogniser)
    recogniser.model.classifier.bias.data = torch.tensor([0.0, 99]).to(recogniser.model.device)
    long, empty = recogniser(["kites " * 2 * WINDOW, ""])
    assert sorted(long) == [(6 * n, 6 * n + 5) for n in range(2 * WINDOW)]
    assert empty == []


def test_a_model_that_is_no_recogniser_is_refused(tiny_bert, tmp_path):
    with pytest.raises(ModelError, match="does not recognise entities"):
        Recogniser.named(tiny_bert)
    with pytest.raises(ModelError, match="Could not load"):
        Recogniser.named(str(tmp_path))


def test_remembered_entities_need_no_model(tmp_path):
    Remembered(lambda: lambda texts: [[(0, 1)] for _ in texts], tmp_path / "e")(["a"])
    assert Remembered(pytest.fail, tmp_path / "e")(["a", "a"]) == [[[0, 1]]] * 2


def test_a_student_learns_its_teachers_entities(tiny_bert, tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "SCHEDULE", Schedule(1, 0.02, 2))
    texts, entities = ["Canals do not", "the good canals"] * 20, [[(0, 6)], [(9, 15)]] * 20
    student = transfer.taught(tiny_bert, texts, entities, tmp_path / "checkpoint")
    assert student(texts[:2]) == entities[:2]

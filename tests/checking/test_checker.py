import json
import shutil

import pytest

import claimsift
from claimsift.checking.checker import MATCHING, Checker
from claimsift.checking.inquiry import Pin
from claimsift.checking.models import Models
from claimsift.checking.pinned import stands_for
from claimsift.checking.term_index import TermIndex
from claimsift.library.collection import Collection
from claimsift.records.documents import Sentence
from claimsift.runtime.cards import SHIPPED


@pytest.mark.parametrize(
    ("pair", "model"),
    [
        (("Rents rose.", "Rents fell."), "stance"),
        (("Rents rose.", "انخفضت الإيجارات."), "stance-multilingual"),
        (("Цены выросли.", "Цены упали."), "stance-multilingual"),
        (("कीमतें बढ़ीं।", "Prices fell."), "stance-multilingual"),
    ],
)
def test_a_pair_goes_to_the_model_whose_card_fits_its_languages(pair, model):
    assert claimsift.stance(*pair) == claimsift.stance(*pair, model=model)


def test_a_chosen_model_judges_every_pair_and_warns_of_a_language_that_it_lacks(cli):
    judged = cli("stance", "Rents rose.", "انخفضت الإيجارات.", "ارتفعت.", "--model", "stance")
    assert judged.code == 0 and judged.err.count("not trained on Arabic") == 1


def test_a_further_stage_sees_what_the_earlier_ones_found(examples):
    def keep_the_unrated(inquiry):
        for dossier in inquiry.dossiers:
            dossier.fact_checks = tuple(c for c in dossier.fact_checks if not c.rating)

    document = claimsift.read_text("Violent crime in this city has doubled since 2021.")
    with Collection() as library:
        library.add([examples / "en/sources/fact-checks.csv"])
        counts = [
            len(dossier.fact_checks)
            for stages in (MATCHING, (*MATCHING, keep_the_unrated))
            for dossier in Checker(libraries=[library]).examine(
                TermIndex(document), document.sentences, stages
            )
        ]
    assert counts == [1, 0]


def edited(folder, **changes):
    card = json.loads((folder / "card.json").read_text()) | changes
    (folder / "card.json").write_text(json.dumps({k: v for k, v in card.items() if v}))
    return folder


def test_a_fingerprint_follows_the_weights_and_cuts_and_not_the_wording(tmp_path):
    folder, ours = shutil.copytree(SHIPPED / "ranker", tmp_path / "own"), Models("ranker")
    assert Models(edited(folder, limits=["Other."])).ranking_fingerprint == ours.ranking_fingerprint
    assert Models(edited(folder, window=64)).ranking_fingerprint != ours.ranking_fingerprint
    assert Models().ranking_fingerprint != ours.ranking_fingerprint
    folder = shutil.copytree(SHIPPED / "stance", tmp_path / "stance")
    before = Models(stance=folder).evidence_fingerprint
    (folder / "adapter.safetensors").write_bytes(b"other weights")
    assert Models(stance=folder).evidence_fingerprint != before


def test_a_released_rankers_card_has_no_hosts_and_ranks_as_before(tmp_path, examples):
    folder = edited(shutil.copytree(SHIPPED / "ranker", tmp_path / "own"), hosts=None, format=1)
    debate = examples / "en/debate.txt"
    assert claimsift.rank(debate, model=folder) == claimsift.rank(debate, model="ranker")


ENGLISH, ARABIC = "Rents may have gone up a little.", "ربما ارتفعت الإيجارات قليلاً."


def scores_of(*texts, model=None):
    # As a program makes them, with the language left at "en".
    return Models(model).scores([Sentence(index=0, text=text) for text in texts]).tolist()


def test_each_sentence_is_ranked_by_the_model_for_its_language():
    others = [ARABIC, "Les loyers ne sont pas en hausse dans cette ville."]
    expected = scores_of(ENGLISH, model="ranker-english") + scores_of(*others, model="ranker")
    assert scores_of(ENGLISH, *others) == pytest.approx(expected)
    assert scores_of(ENGLISH) != scores_of(ENGLISH, model="ranker")


def test_ones_own_english_ranker_leaves_other_languages_to_the_shipped_one(tmp_path):
    folder = edited(shutil.copytree(SHIPPED / "ranker-english", tmp_path / "own"), window=6)
    english, arabic = scores_of(ENGLISH, ARABIC, model=folder)
    assert english != scores_of(ENGLISH)[0] and arabic == scores_of(ARABIC)[0]


def test_a_system_without_a_loader_is_named(tmp_path):
    folder = edited(shutil.copytree(SHIPPED / "ranker", tmp_path / "own"), system="os:getcwd")
    with pytest.raises(claimsift.ClaimsiftError, match=r"'os:getcwd'.*adapter, bert-base"):
        claimsift.rank(["Rents rose."], model=folder)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("Freight was the weak  spot; it fell by 3%", True),
        ("It fell by 3%.", True),
        ("The port did well. Freight was the weak spot. It fell by 3%. Fares rose.", True),
        ("It fell by 3%. Fares rose.", True),
        ("Freight was the weak spot.", False),
        ("Crime was the good news. It fell by 3%.", False),
        ("Freight was the weak spot. It fell by 8%.", False),
        ("Freight was the weak spot. It fell by -3%.", False),
        ("It is false that it fell by 3%.", False),
    ],
)
def test_which_passage_stands_for_one_that_a_person_corrected(text, same):
    pin = Pin("passage", "Freight was the weak spot. It fell by 3%.")
    assert stands_for(pin, claimsift.Passage(text=text, source="")) is same

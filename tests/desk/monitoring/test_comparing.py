"""What keeps two sentences from being folded into one claim."""

import pytest

from claimsift.desk.monitoring.comparing import unlike
from claimsift.records.digests import Saying


def said(text, speaker="Halloran", transcript=1, **more):
    return Saying(text=text, speaker=speaker, transcript=transcript, **more)


@pytest.mark.parametrize(
    ("first", "second", "why"),
    [
        ("The city built 4,000 homes.", "The city has built four thousand homes.", None),
        ("Exports rose by 5% in 2023.", "In 2023, exports increased by 5 percent.", None),
        ("The city built 4,000 homes.", "The city built 400 homes.", "figures"),
        ("Unemployment has fallen.", "Unemployment has fallen by 5 percent.", "figures"),
        ("Over 3.5 million left food stamps.", "Nearly 5 million left food stamps.", "figures"),
        ("Over 100 schools closed.", "Fewer than 100 schools closed.", "figures"),
        (
            "Crime went from 9 percent to 5 percent.",
            "Crime went from 5 percent to 9 percent.",
            "figures",
        ),
        ("Unemployment is at 9 percent.", "Youth unemployment is at 9 percent.", "wording"),
        ("China owes Japan $3 billion.", "Japan owes China $3 billion.", "wording"),
        ("Exports rose and imports fell.", "Exports fell and imports rose.", "wording"),
        ("Exports rose 5 percent.", "Exports fell 5 percent.", "direction"),
        (
            "The tram was finished under budget.",
            "The tram wasn't finished under budget.",
            "negation",
        ),
        ("Exports rose 5 percent in 2019.", "Exports rose 5 percent in 2023.", "dates"),
        ("Crime doubled in France.", "Crime doubled in Germany.", "places"),
        ("Senator Brandt voted for the levy.", "Senator Okonde voted for the levy.", "names"),
        (
            "The bill cuts taxes on rich families.",
            "The bill cuts taxes on poor families.",
            "wording",
        ),
        ("ارتفعت البطالة إلى 9 في المئة.", "ارتفعت البطالة إلى ٩ في المئة.", None),
        ("ارتفعت البطالة إلى 9 في المئة.", "انخفضت البطالة إلى 9 في المئة.", "direction"),
        ("بنت المدينة 4000 منزل.", "بنت المدينة 400 منزل.", "figures"),
    ],
)
def test_details_keep_claims_apart_whoever_says_them(first, second, why):
    ours, theirs = said(first), said(second, "Okonde", 2)
    for found in (unlike(ours, theirs), unlike(theirs, ours)):
        assert why in found if why else found == ()


def test_we_is_one_claim_only_from_one_speaker():
    text = "We created 5,000 jobs."
    assert unlike(said(text), said(text, "Mayor Ines Halloran", 2)) == ()
    assert unlike(said(text), said(text, "Okonde")) == ("context",)
    assert unlike(said(text, None), said(text, None, 2)) == ("context",)


@pytest.mark.parametrize(
    "text", ["He closed six libraries.", "And it costs 3 million.", "Brandt voted against it."]
)
def test_he_and_it_are_one_claim_only_in_one_transcript(text):
    assert unlike(said(text), said(text)) == ()
    assert unlike(said(text), said(text, transcript=2)) == ("context",)


def test_last_year_goes_by_the_day_and_this_country_by_the_place():
    text = "Exports rose 5 percent last year."
    assert unlike(said(text, date="2024-03-01"), said(text, date="2024-09-01")) == ()
    assert unlike(said(text, date="2024-03-01"), said(text, date="2025-03-01")) == ("dates",)
    assert unlike(said(text, place="Jordan"), said(text, place="Egypt")) == ("places",)

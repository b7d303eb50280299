import csv

import pytest

from claimsift.languages.detection import language_of


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Unemployment fell to 4 percent.", "en"),
        ("Thanks.", "en"),
        ("2031", "en"),
        ("Zoe\u0308 met Rene\u0301e and Andre\u0301.", "en"),
        ("That's a grand segue.", "en"),
        ("7 per cent to 5 per cent.", "en"),
        ("Rents went up 11 percent, fares went up 9 percent, " * 5, "en"),
        ("Los Angeles, Las Vegas and El Paso grew.", "en"),
        ("José visited the café in São Paulo.", "en"),
        ("The sign read الحرية in red paint.", "en"),
        ("انخفضت البطالة إلى أربعة بالمئة.", "ar"),
        ("نعم", "ar"),
        ("قالت گوگل إن الأرباح ارتفعت.", "ar"),
        ("قالت الحکومة إن البطالة فی انخفاض.", "ar"),
        ("ارتفاع حالات COVID https://example.org/a/long/link/to/it @some_body", "ar"),
        ("حکومت نے کہا ہے کہ مہنگائی میں کمی ہوئی ہے۔", "ur"),
        ("دولت گفت که بیکاری کاهش یافته است.", "fa"),
        ("دولت مي گويد كه تورم در سال گذشته كم شده است و اين را از آمار مي داند.", "fa"),
        ("Die Mieten sind im letzten Jahr nicht gestiegen.", "de"),
        ("Les loyers ont augmenté dans toute la ville.", "fr"),
        ("El paro ha bajado en los últimos años.", "es"),
        ("Безработица снизилась.", "ru"),
        ("Bezrobocie spadło w zeszłym roku o połowę.", "pl"),
        ("失业率下降了。", "zh"),
    ],
)
def test_language_of(text, language):
    assert language_of(text) == language


@pytest.mark.parametrize(
    ("text", "context", "language"),
    [
        ("Ja.", "de", "de"),
        ("سلام", "fa", "fa"),
        ("12", "ar", "ar"),
        ("Thanks.", "ar", "en"),
        ("This is what they said.", "de", "en"),
    ],
)
def test_short_text_follows_its_context(text, context, language):
    assert language_of(text, context) == language


def test_real_claims_in_other_languages_do_not_pass_for_english(data):
    passed = {"eng": [], "other": []}
    for path in (data / "matching/ct25-normalisation").glob("dev-*.csv"):
        with path.open(encoding="utf-8", newline="") as file:
            found = [language_of(row["normalized claim"], None) for row in csv.DictReader(file)]
        passed["eng" if path.stem == "dev-eng" else "other"] += [code == "en" for code in found]
    english, other = (sum(each) / len(each) for each in passed.values())
    assert english >= 0.98 and other < 0.02

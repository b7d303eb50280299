import pytest

from claimsift.languages.detection import language_of


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Unemployment fell to 4 percent.", "en"),
        ("Thanks.", "en"),
        ("2031", "en"),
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
        ("Безработица снизилась.", "und"),
        ("Bezrobocie spadło w zeszłym roku o połowę.", "und"),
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

"""The kinds of wrong match, figure and speaker that an editor would not forgive."""

import json
from dataclasses import replace

import pytest

import claimsift
from claimsift.claims.comparison import compared
from claimsift.claims.policies import differences
from claimsift.claims.reader import statements
from claimsift.claims.statements import Utterance


@pytest.fixture
def checked(tmp_path):
    def checked(said, *, checks=(), passages=(), date=None, top=None):
        """The report on a transcript, with each passage in a file of its own."""
        if checks:
            (tmp_path / "checks.jsonl").write_text("\n".join(map(json.dumps, checks)))
        for number, text in enumerate(passages):
            (tmp_path / f"{number}.txt").write_text(text)
        sources = tmp_path if checks or passages else ()
        return claimsift.check(claimsift.read_text(said), sources=sources, date=date, top=top)

    return checked


def claim_in(report, words):
    return next(c for c in (*report.claims, *report.checked_before) if words in c.text)


def sides(claim):
    return {passage.text: passage.stance for passage in claim.passages}


def rated(claim, speaker=None, date=None, **more):
    return {"claim": claim, "speaker": speaker, "date": date, "rating": "False", **more}


@pytest.mark.parametrize(
    ("said", "words", "check"),
    [
        (
            "OKONDE: Look at Dermot Halloran. We have fewer jobs than when he became mayor.",
            "fewer jobs",
            rated("We have fewer jobs than when he became mayor.", "Rita Vance", "2012-05-01"),
        ),
        (
            "سمير حداد: انظروا إلى سجل كريم نصار. الوظائف اليوم أقل مما كانت حين تولى البلدية.",
            "الوظائف",
            rated("الوظائف اليوم أقل مما كانت حين تولى البلدية.", "ليلى منصور", "2012-05-01"),
        ),
    ],
)
def test_the_same_words_about_somebody_else(checked, said, words, check):
    claim = claim_in(checked(said, checks=[check], date="2024-10-01"), words)
    assert claim.fact_checks == () and len(claim.related_checks) == 1


@pytest.mark.parametrize(
    ("said", "others"),
    [
        ("Unemployment fell to 8.4% last month.", "Unemployment fell to {}% last month."),
        ("انخفضت البطالة إلى 8.4% الشهر الماضي.", "انخفضت البطالة إلى {}% الشهر الماضي."),
    ],
)
def test_the_rates_of_other_months(checked, said, others):
    rates = {"2012-03-09": 8.1, "2014-06-02": 6.3, "2016-01-11": 4.9}
    checks = [rated(others.format(rate), date=day) for day, rate in rates.items()]
    assert checked(said, checks=checks, date="2020-09-29").claims[0].fact_checks == ()


@pytest.mark.parametrize(
    ("speaker", "said", "own", "strangers"),
    [
        (
            "Dana Whitlock",
            "Burglary fell 15% in our administration.",
            "Burglaries went down by 15% during our administration.",
            "Burglary in Ohio fell 15% in our administration.",
        ),
        (
            "ليلى منصور",
            "انخفضت السرقات 15% في عهد حكومتنا.",
            "تراجعت جرائم السرقة بنسبة 15% في عهد حكومتنا.",
            "انخفضت السرقات في تونس 15% في عهد حكومتنا.",
        ),
    ],
)
def test_the_speakers_own_check_stands_alone(tmp_path, speaker, said, own, strangers):
    checks = [rated(strangers, "Paul Ferris", "2016-02-01"), rated(own, speaker, "2020-08-30")]
    (tmp_path / "checks.jsonl").write_text("\n".join(map(json.dumps, checks)))
    document = claimsift.read_text(said)
    document = replace(document, sentences=(replace(document.sentences[0], speaker=speaker),))
    (claim,) = claimsift.check(document, sources=tmp_path, date="2020-09-29").claims
    assert [check.claim for check in claim.fact_checks] == [own]


@pytest.mark.parametrize(
    ("said", "words", "check"),
    [
        (
            "ROYCE: Our exports rose by 14 percent in 2023, to 9 billion dollars.\n"
            "MODERATOR: And the election?\n"
            "ROYCE: Our poll watchers went to the count in Skerry. They were thrown out.",
            "thrown out",
            "Poll watchers were thrown out of the count in Skerry.",
        ),
        (
            "سمير حداد: ارتفعت صادراتنا 14 في المئة عام 2023 إلى 9 مليارات دولار.\n"
            "المذيع: وماذا عن الانتخابات؟\n"
            "سمير حداد: ذهب مراقبو الانتخابات إلى مركز الفرز. وقد طردوهم من المركز.",
            "طردوهم",
            "طرد مراقبي الانتخابات من مركز الفرز.",
        ),
    ],
)
def test_a_sentence_far_down_the_ranking_is_listed_as_checked_before(checked, said, words, check):
    report = checked(said, checks=[rated(check)], top=1)
    (found,) = (claim for claim in report.checked_before if words in claim.text)
    assert [each.claim for each in found.fact_checks] == [check]
    assert found.context and found.passages == ()


@pytest.mark.parametrize(
    ("said", "check"),
    [
        (
            "This man paid $750 in tax.",
            "A teacher paid $7,200 in tax, a nurse paid $10,200 and Walter Royce paid $750.",
        ),
        (
            "دفع سمير حداد 750 دولاراً من الضرائب.",
            "دفع معلم 7200 دولار من الضرائب، ودفعت ممرضة 10200 دولار، ودفع سمير حداد 750 دولاراً.",
        ),
    ],
)
def test_a_check_that_lists_the_figure_among_others_does_not_say_otherwise(checked, said, check):
    (claim,) = checked(said, checks=[rated(check)]).claims
    (found,) = (*claim.fact_checks, *claim.related_checks)
    assert found.stance != "opposes" and "figures" not in found.differences


@pytest.mark.parametrize(
    ("said", "check"),
    [
        ("Violent crime has doubled since 2021.", "Violent crime has tripled since 2021."),
        ("تضاعفت جرائم العنف منذ عام 2021.", "تضاعفت جرائم العنف ثلاث مرات منذ عام 2021."),
    ],
)
def test_doubled_is_not_tripled(checked, said, check):
    (claim,) = checked(said, checks=[rated(check)]).claims
    (found,) = (*claim.fact_checks, *claim.related_checks)
    assert found.differences == ("figures",) and found.stance != "supports"


@pytest.mark.parametrize(
    ("said", "passage"),
    [
        ("Total spending is 44.9 billion.", "Spending on subsidies is 4.0 billion."),
        ("يبلغ إجمالي الإنفاق 44.9 مليار.", "يبلغ الإنفاق على الدعم 4.0 مليارات."),
        (
            "Crop insurance covers 4 million farmers.",
            "The crop insurance scheme covers farmers against drought and floods.",
        ),
        (
            "يغطي التأمين الزراعي 4 ملايين مزارع.",
            "يغطي برنامج التأمين الزراعي المزارعين من أخطار الجفاف والفيضانات.",
        ),
    ],
)
def test_another_quantity_or_none_takes_no_side(checked, said, passage):
    (claim,) = checked(said, passages=[passage]).claims
    assert set(sides(claim).values()) <= {"neutral"}
    assert [each.text for each in (*claim.passages, *claim.closest)] == [passage]


@pytest.mark.parametrize(
    "sentence", ["The fiscal deficit in {} is {}% of GDP.", "يبلغ عجز الموازنة في {} نسبة {}%."]
)
def test_a_side_needs_the_same_period(checked, sentence):
    earlier, same = sentence.format("2023-24", 5.9), sentence.format("2024-25", 4.4)
    (claim,) = checked(sentence.format("2024-25", 5.1), passages=[earlier, same]).claims
    shown = {p.text: p for p in (*claim.passages, *claim.closest)}
    assert sides(claim).get(earlier, "neutral") == "neutral"
    assert shown[earlier].differences == ("dates",)
    assert (shown[same].stance, shown[same].differences) == ("opposes", ("figures",))


@pytest.mark.parametrize(
    ("said", "passage"),
    [
        (
            "Free rations reach 80 crore people.",
            "Free food grain is given to about 81.35 crore beneficiaries.",
        ),
        (
            "تصل الحصص الغذائية المجانية إلى 80 مليون شخص.",
            "توزع الحبوب مجاناً على نحو 81.35 مليون مستفيد.",
        ),
    ],
)
def test_good_evidence_in_other_words_is_shown(checked, said, passage):
    (claim,) = checked(said, passages=[passage, "Otters are back in the river."]).claims
    assert list(sides(claim)) == [passage] and sides(claim)[passage] != "opposes"


@pytest.mark.parametrize(
    ("said", "passage"),
    [
        ("Violent crime has doubled since 2021.", "Violent crime is up 100% since 2021."),
        ("تضاعفت جرائم العنف منذ عام 2021.", "ارتفعت جرائم العنف بنسبة 100% منذ عام 2021."),
    ],
)
def test_doubling_is_a_rise_of_a_hundred_per_cent(checked, said, passage):
    assert sides(checked(said, passages=[passage]).claims[0]) == {passage: "supports"}


@pytest.mark.parametrize(
    "said",
    [
        "India's economy shrank sharply in 2020. China's economy shrank sharply in 2020.",
        "انكمش اقتصاد الهند بشدة عام 2020. انكمش اقتصاد الصين بشدة عام 2020.",
    ],
)
def test_another_country_is_no_repeat(checked, said):
    assert [claim.repeats for claim in checked(said).claims] == [(), ()]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("It rose 5%", "It fell 5%"),
        ("It went from 9% to 6%", "It went from 6% to 9%"),
        ("Growth was -3%", "Growth was 3%"),
        ("ارتفع بنسبة 5%", "انخفض بنسبة 5%"),
        ("انتقل من 9% إلى 6%", "انتقل من 6% إلى 9%"),
        ("بلغ النمو -3%", "بلغ النمو 3%"),
    ],
)
def test_the_same_digits_can_differ(first, second):
    assert "figures" in differences(compared(*statements([Utterance(first), Utterance(second)])))


@pytest.mark.parametrize(
    ("ours", "theirs", "words"),
    [
        ("HILLARY CLINTON", "BILL CLINTON", "We created 23 million new jobs in eight years."),
        ("ليلى منصور", "كريم منصور", "وفرنا 23 ألف وظيفة جديدة في ثماني سنوات."),
    ],
)
def test_namesakes_are_two_people(checked, ours, theirs, words):
    """A speaker's own earlier words are only a repeat. Anybody else's are evidence too."""

    def turns(name):
        return f"{name}: {words}\nMODERATOR: Thank you.\n{name}: {'Yes. ' * len(name)}"

    stored = turns(theirs) + " The ferry is late. Otters are back. Rents rose."
    claim = claim_in(checked(turns(ours), passages=[stored]), words)
    assert [passage.speaker for passage in claim.passages if words in passage.text] == [theirs]


def test_an_arabic_article_is_no_evidence_for_itself(checked):
    article = "ينقل ترام الميناء 30 ألف راكب يومياً.\n\nارتفعت الإيجارات 12 في المئة العام الماضي."
    claims = checked(article, passages=[article]).claims
    assert [(claim.passages, claim.closest) for claim in claims] == [((), ())] * 2


@pytest.mark.parametrize(
    ("report", "said"),
    [
        (
            "GDP: Output grew by 6.5% in 2023, and growth in GDP was broad.\n\n"
            "Box 9.1: Ports handled 40 million tonnes.\n\nGDP: The outlook is stable.\n\n"
            "Box 9.2: Rail freight fell.",
            "Output grew by 6.5% in 2023.",
        ),
        (
            "الناتج: نما الإنتاج بنسبة 6.5% عام 2023.\n\nالإطار 9.1: استقبلت الموانئ 40 مليون طن."
            "\n\nالناتج: التوقعات مستقرة.\n\nالإطار 9.2: تراجع الشحن بالقطارات.",
            "نما الإنتاج بنسبة 6.5% عام 2023.",
        ),
    ],
)
def test_a_reports_headings_are_no_speakers(checked, report, said):
    (claim,) = checked(said, passages=[report]).claims
    assert claim.passages and claim.repeats == ()
    assert {passage.speaker for passage in claim.passages} == {None}


@pytest.mark.parametrize(
    ("rows", "said", "expected"),
    [
        (
            [("Town", "Rent 2022", "Rent 2023"), ("Skerry", "$540", "$561"), ("Holm", "$1", "$2")],
            "Rent in Skerry was $561 in 2023.",
            "Town: Skerry; Rent 2022: $540; Rent 2023: $561",
        ),
        (
            [("المدينة", "إيجار 2022", "إيجار 2023"), ("صور", "540", "561"), ("جبيل", "1", "2")],
            "بلغ الإيجار في صور 561 عام 2023.",
            "المدينة: صور; إيجار 2022: 540; إيجار 2023: 561",
        ),
    ],
)
def test_a_row_of_a_table_is_shown_with_its_headings(checked, rows, said, expected):
    document = "The survey was made in May.\n\n" + "\n".join(map("\t".join, rows))
    (claim,) = checked(said, passages=[document]).claims
    assert claim.passages[0].text == expected and claim.passages[0].stance != "opposes"


def test_a_sentence_does_not_get_its_neighbours_rating(checked):
    said = (
        "OKONDE: Ines Halloran supports tolls on every bridge over the harbour. "
        "She wants to increase funding for the toll office. Bridge tolls."
    )
    check = rated("Says Ines Halloran supports tolls on every harbour bridge.", "Tomas Okonde")
    report = checked(said, checks=[check], top=3)
    assert [c.index for c in (*report.claims, *report.checked_before) if c.fact_checks] == [0]

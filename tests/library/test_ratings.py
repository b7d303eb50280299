"""Whatever has ratings becomes a fact-check or is refused, and is never a source."""

import html
import json

import openpyxl
import pytest

from claimsift.errors import InputError
from claimsift.library.contents import contents_of
from claimsift.reading import ReadOptions

CLAIM = "The tram in Port Averly carries 30,000 people a day."
WHO, URL = "Ada Reyes", "https://example.org/tram?id=7&section=city&copy=2"
CHECK = {"claim": CLAIM, "rating": "False", "speaker": WHO, "url": URL}
REVIEW = {
    "@type": "ClaimReview",
    "claimReviewed": CLAIM,
    "url": URL,
    "itemReviewed": {"author": {"name": WHO}},
    "reviewRating": {"alternateName": "False"},
}
LD = json.dumps(REVIEW)
ROW = f'"{CLAIM}",False,{WHO},{URL}'


@pytest.fixture
def take(write):
    return lambda name, content, **options: contents_of(
        write(name, content), ReadOptions(**options)
    )


def essentials(contents):
    assert not contents.sentences
    return [{field: check[field] for field in CHECK} for check in contents.fact_checks]


def page(head="", body=""):
    article = f"<p>A poster says this. {CLAIM}</p><p>The operator counts a tenth of that.</p>"
    return f"<html><head>{head}</head><body><article>{body}{article}</article></body></html>"


def script(source, kind="application/ld+json"):
    return page(f'<script type="{kind}">{source}</script>')


@pytest.mark.parametrize("name", ["a.csv", "a.txt", "export"])
@pytest.mark.parametrize(
    "header",
    [
        "Statement,Rating,Speaker,Link",
        "The claim,Our verdict,Who said it,Source URL",
        "statement,verdict,statement_originator,factcheck_analysis_link",
        "claim,label,originator,url",
        "text,label,speaker,url",
        "Quote,Truth-O-Meter,Person,URL",
        "claimReview_claimReviewed,rating_alternateName,creativeWork_author_name,claimReview_url",
        "claimReviewed,reviewRating.alternateName,itemReviewed.author.name,url",
        "text,claimReview/0/textualRating,claimant,claimReview[0].url",
        "text,ratingName,author,link,source",
        "statement,target,source,url,author",
        "الإدّعاء,التصنيف,صاحب الادعاء,الرابط",
        "الخبر,الحكم,القائل,رابط التحقق",
        "Statement\n\nStatement,Rating,Speaker,Link",
    ],
)
def test_the_usual_headings(take, name, header):
    assert essentials(take(name, f"{header}\n{ROW}\n")) == [CHECK]


@pytest.mark.parametrize(
    "content",
    [
        {"count": 1, "results": [CHECK]},
        [{"statement": CLAIM, "ruling": {"ruling": "False"}, "speaker": {"name": WHO}, "url": URL}],
        {key: value for key, value in REVIEW.items() if key != "@type"},
        {f"schema:{key}".replace("schema:@", "@"): value for key, value in REVIEW.items()},
        REVIEW | {"claimReviewed": {"@type": "Claim", "text": CLAIM}},
        REVIEW | {"reviewRating": "False"},
        REVIEW | {"reviewRating": None, "reviewRating.alternateName": "False"},
        {"markup": LD},
        json.dumps(REVIEW, indent=1) + ";",
    ],
)
def test_shapes_of_json(take, content):
    assert essentials(take("a.json", content)) == [CHECK]


@pytest.mark.parametrize("encoding", ["utf-16", "koi8-r"])
def test_a_table_saved_as_text(tmp_path, encoding):
    check = CHECK | {"speaker": "Ада Рейес"}
    path = tmp_path / "a.txt"
    path.write_text("\t".join(check) + "\r\n" + "\t".join(check.values()), encoding)
    options = ReadOptions(encoding=None if encoding == "utf-16" else encoding)
    assert essentials(contents_of(path, options)) == [check]


def test_a_reply_of_google_saved_by_pandas(take):
    reviews = [{"publisher": {"name": "Averly Courier"}, "textualRating": "False"}]
    table = f'text,claimReview,claimant,url\n"{CLAIM}","{reviews}",{WHO},{URL}\n'
    assert essentials(take("a.csv", table)) == [CHECK]


def test_a_markdown_table(take):
    table = f"| Claim | Rating | Speaker | Link |\n|---|---|---|---|\n|{'|'.join(CHECK.values())}|"
    assert essentials(take("a.md", f"# March\n\n{table}\n")) == [CHECK]


def test_each_sheet_has_its_own_headings(tmp_path):
    book = openpyxl.Workbook()
    for sheet, header in ((book.active, "Statement"), (book.create_sheet(), "الادعاء")):
        sheet.append([header, "Verdict", "Speaker", "Link"])
        sheet.append([CLAIM, False, WHO, URL])
    book.save(tmp_path / "a.xlsx")
    assert essentials(contents_of(tmp_path / "a.xlsx", ReadOptions())) == [CHECK] * 2


@pytest.mark.parametrize(("before", "after"), [("", ""), ("0\t", "\tThe count is 3,000.")])
def test_liar_has_no_header(take, before, after):
    row = (
        f"12.json\tpants-fire\t{CLAIM}\ttransit\tada-reyes\tMayor\tOhio\tnone\t0\t1\t0\t0\t2\tradio"
    )
    contents = take("train.tsv", f"{before}{row}{after}\n{before}13.json\ttrue\t\n")
    (check,) = contents.fact_checks
    assert (check["claim"], check["rating"], check["speaker"]) == (CLAIM, "pants-fire", "ada-reyes")
    assert check["text"] == (after.strip() or None)
    assert "line 2:" in contents.problems[0]


def test_verdicts_are_found_under_any_heading(take):
    (check,) = take("a.csv", f'text,col2\n"{CLAIM}",غير صحيح\n').fact_checks
    assert check["rating"] == "غير صحيح"


@pytest.mark.parametrize(
    "content",
    [
        script(html.escape(LD)),
        script(f"/*<![CDATA[*/{LD}/*]]>*/"),
        script(f"<!-- {LD} -->"),
        script(f"// made by a plug-in\n{LD};"),
        script(LD[:-1] + ",\n}"),
        script('{"@type": "WebSite"}' + LD),
        script(LD, "application/ld&#43;json; charset=utf-8"),
        page(
            body="<table><tr><th>Statement<th>Rating<th>Speaker<th>Link"
            f'<tr><td>{CLAIM}<td><img alt="False"><td>{WHO}<td>{html.escape(URL)}</table>'
        ),
        page(
            body='<div itemscope itemtype="https://schema.org/ClaimReview">'
            f'<a itemprop="url" href="{URL}">Read</a><q itemprop="claimReviewed">{CLAIM}</q>'
            '<div itemprop="itemReviewed" itemscope><p itemprop="author" itemscope>'
            f'<a itemprop="name" href="/ada">{WHO}</a></p></div><div itemprop="reviewRating" '
            'itemscope><meta itemprop="alternateName" content="False"></div></div>'
        ),
        page(
            body=f'<div typeof="schema:ClaimReview"><link property="url" href="{URL}">'
            f'<q property="schema:claimReviewed">{CLAIM}</q><p property="itemReviewed" '
            f'typeof="Claim"><b property="author">{WHO}</b></p><p property="reviewRating" '
            'typeof="Rating"><b property="alternateName">False</b></p></div>'
        ),
    ],
)
def test_markup_as_sites_write_it(take, content):
    assert essentials(take("a.html", content)) == [CHECK]


def test_mending_markup_changes_no_claim(take):
    claim = 'Fares rose ,] by 5% /* a year */ // "since <![CDATA[ 2020";'
    contents = take("a.html", script(json.dumps(REVIEW | {"claimReviewed": claim}) + ";"))
    assert contents.fact_checks[0]["claim"] == claim


def test_a_line_before_the_reviews_is_reported(take):
    contents = take("a.jsonl", f"# two reviews\n{LD}\n{LD}\n")
    assert essentials(contents) == [CHECK] * 2
    assert ["line 1:" in problem for problem in contents.problems] == [True]


def test_a_shared_id_lends_no_rating(take):
    def rated(**rating):
        return REVIEW | {"reviewRating": {"@id": "#r", **rating}}

    def graph(word):
        return {"@graph": [rated(), {"@id": "#r", "alternateName": word}]}

    for content, expected in [
        ([rated(alternateName="False"), rated(alternateName="True")], ["False", "True"]),
        ([rated(ratingValue=1), rated(alternateName="True")], ["1", "True"]),
        ([graph("False"), graph("True")], ["False", "True"]),
        ([rated(), graph("False"), graph("True")], [None, "False", "True"]),
    ]:
        assert [check["rating"] for check in take("a.json", content).fact_checks] == expected


def test_a_later_mention_does_not_hide_the_publisher(take):
    paper = {"@id": "#paper", "@type": "Organization"}
    nodes = [paper | {"name": "Averly Courier"}, REVIEW | {"author": paper}, {"publisher": paper}]
    assert take("a.json", {"@graph": nodes}).fact_checks[0]["publisher"] == "Averly Courier"


@pytest.mark.parametrize(
    ("scale", "expected"),
    [((-1, -1, -1), None), ((-1, 5, 1), None), ((0, 0, 0), None), ((-1, 2, -2), "-1 of 2")],
)
def test_a_placeholder_is_no_rating(take, scale, expected):
    rating = dict(zip(("ratingValue", "bestRating", "worstRating"), scale, strict=True))
    contents = take("a.json", REVIEW | {"reviewRating": rating})
    assert contents.fact_checks[0]["rating"] == expected
    assert any("no rating" in problem for problem in contents.problems) == (expected is None)


@pytest.mark.parametrize("column", ["grade,B", "is_fake,true", "التصنيف,سياسة"])
def test_a_missing_rating_is_a_warning_that_names_the_unused_columns(take, column):
    heading, cell = column.split(",")
    contents = take("a.csv", f'claim,{heading}\n"{CLAIM}",{cell}\n')
    assert contents.fact_checks[0]["rating"] is None
    assert "no rating" in contents.problems[0] and heading in contents.problems[1]


def test_columns_can_be_named(take):
    table = f"Wortlaut,Note,Wer,url\n{ROW}\n"
    named = {"claim_column": "wortlaut", "rating_column": "Note", "speaker_column": "Wer"}
    assert essentials(take("a.txt", table, **named)) == [CHECK]
    with pytest.raises(InputError, match="no header with 'Urteil'"):
        take("a.csv", table, rating_column="Urteil")


def test_the_text_column_makes_a_source_of_articles_but_not_of_rated_claims(take):
    table = f"claim,rating,speaker,url,article\n{ROW},The operator counts a tenth of that.\n"
    assert essentials(take("a.csv", table, text_column="claim")) == [CHECK]
    (sentence,) = take("a.csv", table, text_column="article").sentences
    assert sentence.text.startswith("The operator")
    assert take("a.csv", f'text,rating\n"{CLAIM}",4\n', text_column="text").sentences


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f'text,label\n"{CLAIM}",0\n'),
        ("a.csv", f'text,is_fake\n"{CLAIM}",true\n'),
        ("a.csv", f'statement,holds\n"{CLAIM}",false\n'),
        ("a.csv", f'what,verdict\n"{CLAIM}",False\n'),
        ("a.txt", f"{CLAIM}\tMostly false\n"),
        ("a.tsv", f"1\tfalse\t{CLAIM}\n2\ttrue\tThe ferry is the oldest in service.\n"),
        ("a.ttl", f'<#r> a schema:ClaimReview ; schema:claimReviewed "{CLAIM}" .'),
        ("a.html", script(LD.replace("tram in", '"tram" in'))),
        ("a.html", script(f"window.data = {LD}", "text/javascript")),
        ("a.txt", f"Claim: {CLAIM}\nRating: False\n\nClaim: Fares fell.\nRating: True\n"),
        ("a.txt", f"الادعاء: {CLAIM}\n\nالتصنيف: زائف\n"),
        ("a.html", page(body=f"<h2>Claim</h2><p>{CLAIM}</p><h2>Verdict</h2><p>Misleading</p>")),
        ("a.html", page(body="<p>We rate this claim Mostly False.</p>")),
        ("a.txt", f"Our checks in March\n\nStatement   Rating   Date\n\n{CLAIM}   False\n"),
    ],
)
def test_ratings_that_cannot_be_read_are_refused(take, name, content):
    with pytest.raises(InputError, match=r"rating|fact-check"):
        take(name, content)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f'text,is_reply\n"{CLAIM}",false\n'),
        ("a.csv", f'text,label\n"{CLAIM}",transport\n'),
        ("a.csv", f'speaker,statement\n{WHO},"{CLAIM}"\n{WHO},Wrong\n'),
        ("a.txt", f"REYES: {CLAIM}\nOKONDE: False. Fact check: false.\n"),
        ("a.html", page(body="<table><tr><th>Claim<th>Rating<tr><td>Flood<td>4</table>")),
        ("a.txt", "That is what the mayor said, true.\n"),
        ("a.txt", f"Statement\n\n{CLAIM}\n\nCredit rating: AA\n"),
        ("a.txt", "Statement of the Rating Agency\n\n" + f"{CLAIM} " * 20 + "It is outdated.\n"),
    ],
)
def test_sources_stay_sources(take, name, content):
    contents = take(name, content)
    assert contents.sentences and not contents.fact_checks

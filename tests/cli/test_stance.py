import pytest

CLAIM = "Cities should ban cars from their centres"
SIDES = {
    "Car-free streets give children cleaner air to breathe.": "supports",
    "A ban would ruin the shops that depend on drivers.": "opposes",
    "Sourdough needs a long, cool rise.": "neutral",
}


def test_three_ways_in_the_order_given(cli):
    stances = cli("stance", CLAIM, *SIDES, "--format", "json").json()
    assert [(s["perspective"], s["stance"]) for s in stances] == list(SIDES.items())
    assert set(stances[0]) == {"claim", "perspective", "stance", "probabilities"}
    assert sum(stances[0]["probabilities"].values()) == pytest.approx(1)


@pytest.mark.parametrize("units", ["chunks", "words"])
def test_the_deciding_phrase_points_into_the_text(cli, units):
    text = "  Last year, the council built 1,650 homes."
    arguments = ("The council built 4,000 homes last year.", text, "--explain", "--units", units)
    (stance,) = cli("stance", *arguments, "--format", "json").json()
    assert stance["stance"] == "opposes"
    assert all(text[p["start"] : p["end"]] == p["text"] for p in stance["phrases"])
    assert "1,650" in stance["phrases"][0]["text"]


def test_pairs_in_both_languages_keep_their_order(cli):
    table = (
        "Perspective;Claim\n"
        "تراجعت أسعار القمح هذا العام.;ارتفعت أسعار القمح هذا العام.\n"
        "Wheat got dearer this year.;Wheat prices rose this year.\n"
        "Crime in the city went down.;زادت الجريمة في المدينة.\n"
    )
    stances = cli("stance", "--pairs", "-", "--format", "json", stdin=table.encode()).json()
    assert [s["stance"] for s in stances] == ["opposes", "supports", "opposes"]


def test_the_end_of_a_long_perspective_is_read(cli):
    text = "The choir rehearses on Thursdays. " * 70 + "The bridge was never built."
    (stance,) = cli("stance", "The bridge was built.", text, "--format", "json").json()
    assert stance["stance"] == "opposes"


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ([CLAIM], b"", "one or more perspectives"),
        ([CLAIM, " "], b"", "empty"),
        ([CLAIM, "x" * 100_001], b"", "100,000"),
        ([CLAIM, "caf\udce9"], b"", "UTF-8"),
        (["--pairs", "-"], b"claim,perspective\na,b\nc,\n", "line 3"),
        (["--pairs", "-"], b"claim,text\na,b\n", "perspective"),
    ],
)
def test_bad_input(cli, arguments, stdin, message):
    result = cli("stance", *arguments, stdin=stdin)
    assert (result.code, result.out, message in result.err) == (2, "", True)

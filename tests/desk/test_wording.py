"""Whatever the page says, it can say in plain English and in Arabic."""

import ast
import copy
import pickle
import re
from functools import cache

import pytest

from claimsift import messages
from claimsift.desk.web.routes.page import FOLDER
from claimsift.errors import InputError
from claimsift.messages import Message, catalogue
from claimsift.newsroom import refusals

PACKAGE = FOLDER.parents[1]
SPEAKS_TO_THE_PAGE = re.compile(
    r"(desk|reading|fetching|following|library/fact_checks)/.*|library/(contents|storage)\.py"
)
ONLY_IN_A_TERMINAL = re.compile(
    r"desk/(backup|web/access|store/people|live/(decoding|stream_checker))\.py|following/targets.py"
)
SAYING = {*vars(refusals), "InputError", "HTTPException", "warn", "warnings"} - {"Message"}
JARGON = re.compile(r"--[a-z]|errno|`|\bflag\b|pattern|JSON|HTTP \d", re.IGNORECASE)
ARABIC_LETTER = re.compile("[\u0621-\u064a]")
ENGLISH = catalogue("en")["messages"]


def text_of(paths):
    return "".join(path.read_text("utf-8") for path in paths)


def names_in(text):
    return set(re.findall(r"\{(\w+)[:}]", text))


@cache
def nodes():
    """Return each module's name with each node of its syntax tree."""
    return [
        (path.relative_to(PACKAGE).as_posix(), node)
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
    ]


def calls(names):
    for module, node in nodes():
        called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        if called.removesuffix(".append").rpartition(".")[2] in names:
            yield module, node


def test_every_phrase_of_the_page_has_its_arabic():
    translated = catalogue("ar")["phrases"]
    used = re.findall(r'\bt\(\s*"((?:[^"\\]|\\.)*)"\s*[,)]', text_of(FOLDER.rglob("*.js")))
    assert set(used) == set(translated)
    assert [pair for pair in translated.items() if names_in(pair[0]) != names_in(pair[1])] == []
    assert [each for each in translated.values() if not ARABIC_LETTER.search(each)] == []


def test_every_refusal_and_warning_that_the_page_can_get_has_a_code():
    lacking = [
        f"{module}: {ast.unparse(said)}"
        for module, call in calls(SAYING)
        if SPEAKS_TO_THE_PAGE.fullmatch(module) and not ONLY_IN_A_TERMINAL.fullmatch(module)
        for said in call.args
        if isinstance(said, ast.JoinedStr | ast.Constant) and len(ast.unparse(said).split()) > 3
    ]
    assert lacking == []


def test_every_message_is_given_its_values_and_every_code_is_used():
    for call in (call for _, call in calls({"Message"}) if call.args):
        code, given = call.args[0], {each.arg for each in call.keywords}
        if isinstance(code, ast.Constant) and None not in given:
            shown = messages.for_page("en")["messages"][code.value]["text"]
            assert names_in(ENGLISH[code.value]["text"] + shown) == given, code.value
    strings = {node.value for _, node in nodes() if isinstance(node, ast.Constant)}
    assert set(ENGLISH) - strings == set()


def test_the_pages_wording_is_plain_and_alike_in_both_languages():
    english, arabic = (messages.for_page(code)["messages"] for code in ("en", "ar"))
    for code in ENGLISH:
        both = english[code]["text"], arabic[code]["text"]
        assert not JARGON.search("".join(both)) and ARABIC_LETTER.search(both[1]), code
        assert names_in(both[1]) <= names_in(both[0]), code
    assert set(catalogue("ar")["messages"]) == {c for c in ENGLISH if "shown_as" not in ENGLISH[c]}


@pytest.mark.parametrize(
    "passed_on",
    [
        lambda message: str(InputError(message)),
        lambda message: pickle.loads(pickle.dumps(message)),
        copy.deepcopy,
        lambda message: messages.from_json(messages.to_json(["Plain.", message]))[1],
        lambda message: messages.about("a {b}.txt", message),
    ],
)
def test_a_message_keeps_its_code(passed_on):
    message = passed_on(Message("empty_file", name="copy.txt").replace("copy", "a {b}"))
    assert message.startswith("a {b}.txt: it is empty")
    assert (message.code, message.values) == ("empty_file", {"name": "a {b}.txt"})


def test_errors_and_stored_warnings_come_with_their_codes(client):
    answers = (
        client.upload("transcripts", "empty.txt", b" "),
        client.get("/api/v1/transcripts/9999"),
        client.get("/api/v1/nothing"),
        client.post("/api/v1/stance", json={"claim": "a" * 2001, "perspectives": ["b"]}),
    )
    empty, missing, nothing, long = (each.json() for each in answers)
    assert (empty["code"], empty["values"]) == ("empty_file", {"name": "empty.txt"})
    assert (missing["code"], missing["values"]) == ("no_such_transcript", {"number": 9999})
    assert nothing["code"] == "no_such_route"
    assert (long["code"], long["values"]["limit"]) == ("text_too_long", 2000)
    path = client.transcript("text,speaker\nCrime fell.,A\n,B\n", name="rows.csv")
    (warning,) = client.get(path).json()["transcript"]["coded_warnings"]
    assert (warning["code"], warning["values"]) == ("line_without_text", {"line": 3})


def test_only_one_stylesheet_names_colours_so_that_both_themes_are_whole():
    sheets = [path for path in FOLDER.glob("styles/*.css") if path.name != "colours.css"]
    literal = r"(?:#[\da-f]{3,8}|\b(?:rgb|hsl)a?\(.*?|\b(?:white|black))[ ;),]"
    assert {p.name: found for p in sheets if (found := re.findall(literal, text_of([p])))} == {}


def test_every_stylesheet_is_linked():
    linked = re.findall(r"/page/styles/([\w.-]+)", text_of([FOLDER / "index.html"]))
    assert set(linked) == {path.name for path in FOLDER.glob("styles/*.css")}

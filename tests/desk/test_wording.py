"""Whatever the page says, it can say in plain English and in Arabic."""

import ast
import re
from functools import cache

import pytest

from claimsift.desk import refusals
from claimsift.desk.web.routes.page import FOLDER

PACKAGE = FOLDER.parents[1]
SPEAKS_TO_THE_PAGE = re.compile(
    r"(desk|reading|fetching|following|library/fact_checks)/.*|library/(contents|storage)\.py"
)
ONLY_IN_A_TERMINAL = re.compile(
    r"desk/(backup|web/access|web/routes/claimbuster|store/(people|schema)|live/decoding)\.py"
)
SAYING = {*vars(refusals), "InputError", "HTTPException", "warn", "warnings", "doubts"}
QUOTED = r'"((?:[^"\\]|\\.)*)"'
ENTRY = re.compile(rf"^  {{ said: {QUOTED}, en: {QUOTED}, ar: {QUOTED}(?:, cause: true)? }},$")
JARGON = re.compile(r"--[a-z]|errno|`|\bflag\b|pattern|JSON|HTTP \d", re.IGNORECASE)
ARABIC_LETTER = re.compile("[\u0621-\u064a]")


def text_of(paths):
    return "".join(path.read_text("utf-8") for path in paths)


def names_in(text):
    return set(re.findall(r"\{(\w+)\}", text))


def strings_in(node):
    """An f-string has a 0 in the place of each of its values."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(p.value if isinstance(p, ast.Constant) else "0" for p in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    else:
        for child in ast.iter_child_nodes(node):
            yield from strings_in(child)


def is_said(node):
    """A call such as Missing(...), warn(...) or draft.warnings.append(...)."""
    called = ast.unparse(node.func).removesuffix(".append") if isinstance(node, ast.Call) else ""
    return called.rpartition(".")[2] in SAYING


@cache
def modules():
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    return {name: ast.parse(path.read_text("utf-8")) for name, path in paths.items()}


@cache
def entries():
    lines = text_of(FOLDER.glob("messages/*.js")).splitlines()
    written = [line for line in lines if line.startswith(" ") and "//" not in line[:4]]
    assert [line for line in written if not ENTRY.match(line)] == []
    return [[part.replace('\\"', '"') for part in ENTRY.match(line).groups()] for line in written]


def pattern(said):
    return re.compile(".+?".join(map(re.escape, re.split(r"\{\w+\}", said))), re.DOTALL)


def test_every_phrase_of_the_page_has_its_arabic():
    arabic = text_of(FOLDER.glob("arabic/*.js"))
    translated = re.findall(rf"^  {QUOTED}: {QUOTED},$", arabic, re.MULTILINE)
    used = re.findall(rf"\bt\({QUOTED}[,)]", text_of(FOLDER.rglob("*.js")))
    assert set(used) == {english for english, _ in translated}
    assert [pair for pair in translated if names_in(pair[0]) != names_in(pair[1])] == []
    assert [english for english, arabic in translated if not ARABIC_LETTER.search(arabic)] == []


def test_every_refusal_and_warning_has_words_for_the_page():
    excused = re.findall(f"// Never on the page: {QUOTED}", text_of(FOLDER.glob("messages/*.js")))
    patterns = [pattern(said) for said, *_ in entries()] + list(map(pattern, excused))
    lacking = [
        f"{name}: {message}"
        for name, module in modules().items()
        if SPEAKS_TO_THE_PAGE.fullmatch(name) and not ONLY_IN_A_TERMINAL.fullmatch(name)
        for call in filter(is_said, ast.walk(module))
        if len(re.findall("[a-z]+", message := "".join(strings_in(call)))) > 3
        and not any(each.search(message) for each in patterns)
    ]
    assert not lacking, "Add these to desk/page/messages/:\n" + "\n".join(lacking)


def test_no_entry_outlives_the_message_that_it_is_for():
    strings = [string for module in modules().values() for string in strings_in(module)]
    whole = "\n".join(strings)
    stretches = {said: max(re.split(r"\{\w+\}|\d+", said), key=len) for said, *_ in entries()}
    assert [said for said, longest in stretches.items() if longest.strip(" .()") not in whole] == []


@pytest.mark.parametrize("language", [1, 2], ids=["English", "Arabic"])
def test_an_entry_is_in_plain_words_and_uses_only_what_was_said(language):
    for entry in entries():
        assert not JARGON.search(entry[language])
        assert names_in(entry[language]) <= names_in(entry[0])
        assert ARABIC_LETTER.search(entry[2])


def test_only_one_stylesheet_names_colours_so_that_both_themes_are_whole():
    sheets = [path for path in FOLDER.glob("styles/*.css") if path.name != "colours.css"]
    literal = r"(?:#[\da-f]{3,8}|\b(?:rgb|hsl)a?\(.*?|\b(?:white|black))[ ;),]"
    assert {p.name: found for p in sheets if (found := re.findall(literal, text_of([p])))} == {}


def test_every_stylesheet_is_linked():
    linked = re.findall(r"/page/styles/([\w.-]+)", text_of([FOLDER / "index.html"]))
    assert set(linked) == {path.name for path in FOLDER.glob("styles/*.css")}

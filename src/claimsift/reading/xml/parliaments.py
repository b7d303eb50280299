"""Parliaments' records as XML. Each vocabulary is one entry of a table."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from claimsift.reading import names, official, speakers, transcripts
from claimsift.reading.directions import is_note, without_directions
from claimsift.reading.drafts import BLANK, Draft, Line, Paragraph, Piece
from claimsift.reading.xml.trees import outermost, text_of


class _Vocabulary(NamedTuple):
    sign: str
    """A path that only this vocabulary has."""
    turns: Collection[str]
    paragraphs: Collection[str]
    who: Callable[[Element], str] | None = None
    """None where the paragraphs open with labels, as they do in print."""
    unspoken: Collection[str] = ()
    typed: bool = False
    """Names are as a reporter typed them, so one person may have several."""


def _orator(turn: Element) -> str:
    orator = turn.find("ORATEUR")
    listed = "" if orator is None else " ".join(orator.get("LIB", "").replace("|", " ").split())
    return listed or names.without_role(text_of(orator, {"LG"})).strip(" .–")


def _talker(turn: Element) -> str:
    found = turn.findall("talk.start/talker/name")
    return text_of(next((n for n in found if n.get("role") == "display"), next(iter(found), None)))


_VOCABULARIES = (
    # TheyWorkForYou and OpenAustralia
    _Vocabulary(
        ".//*[@speakername]",
        {"speech", "ques", "reply"},
        {"p", "li", "dd", "tr"},
        lambda turn: turn.get("speakername", ""),
    ),
    # TEI, as in ParlaMint
    _Vocabulary(
        ".//u[@who]",
        {"u"},
        {"seg", "p"},
        lambda turn: turn.get("who", ""),
        {"note", "vocal", "kinesic", "incident", "gap", "linkGrp", "measure"},
    ),
    # Canada
    _Vocabulary(
        ".//Intervention/PersonSpeaking",
        {"Intervention"},
        {"ParaText"},
        lambda turn: text_of(turn.find("PersonSpeaking")),
        {"ProceduralText", "PersonSpeaking"},
        typed=True,
    ),
    # The European Parliament
    _Vocabulary(".//INTERVENTION/ORATEUR", {"INTERVENTION"}, {"PARA"}, _orator, {"ORATEUR"}),
    # Australia, since 2011 and before
    _Vocabulary(".//talk.text/body/p", {"talk.text"}, {"p"}),
    _Vocabulary(
        ".//talk.start/talker",
        {"speech", "question", "answer", "interjection", "continue"},
        {"para"},
        _talker,
        {"talker"},
        typed=True,
    ),
    # Westminster, today and in the historic volumes
    _Vocabulary(".//hs_Para", (), {"hs_Para", "hs_brev"}, unspoken={"Uin", "hs_TimeCode"}),
    _Vocabulary(".//p/membercontribution", (), {"p"}, unspoken={"col", "image"}),
    # Akoma Ntoso
    _Vocabulary(
        ".//debateBody",
        {"speech", "question", "answer"},
        {"p"},
        lambda turn: text_of(turn.find("from"), {"recordedTime"}) or turn.get("by", "").lstrip("#"),
        {"from", "remark"},
        typed=True,
    ),
)
_DASH_AFTER_LABEL = re.compile(r"^(?:[a-z ]{1,40}\.? )?[–—]\s*(?:\([A-Z]{2}\) )?(?![\d.$£€])")


def read(root: Element) -> Draft | None:
    vocabulary = next((each for each in _VOCABULARIES if root.find(each.sign) is not None), None)
    if vocabulary is None:
        return None
    if vocabulary.who is None:
        turns = outermost(root, vocabulary.turns) if vocabulary.turns else [root]
        found = (each for turn in turns for each in outermost(turn, vocabulary.paragraphs))
        texts = (text_of(paragraph, vocabulary.unspoken) for paragraph in found)
        return transcripts.read([line for text in texts for line in (Line(text), BLANK)])

    said = list(_said(root, vocabulary, None))
    people, warnings = _people(root, [label for label, _ in said], vocabulary.typed)
    paragraphs = [
        Paragraph([Piece(without_directions(_DASH_AFTER_LABEL.sub("", text), True))], who or None)
        for who, (_, text) in zip(people, said, strict=True)
        if not is_note(text)
    ]
    words = sum(len(text.split()) for _, text in said)
    return Draft(paragraphs, warnings=warnings, words=words)


def _said(element: Element, of: _Vocabulary, label: str | None) -> Iterator[tuple[str, str]]:
    """Each paragraph inside a turn, with the turn's label. An interjection is a turn in a turn."""
    assert of.who is not None
    for child in element:
        if child.tag in of.unspoken or child.get("nospeaker", "").lower() == "true":
            continue
        if child.tag in of.turns:
            if (child.text or "").strip() or next(outermost(child, of.paragraphs), None) is None:
                yield of.who(child), text_of(child, of.unspoken)
            else:
                yield from _said(child, of, of.who(child))
        elif child.tag not in of.paragraphs:
            yield from _said(child, of, label)
        # TheyWorkForYou sets the clerk's notes in italics.
        elif label is not None and "italic" not in child.get("class", ""):
            yield label, text_of(child, of.unspoken)


def _people(root: Element, labels: list[str], typed: bool) -> tuple[list[str], list[str]]:
    if typed:
        roll, written = official.Roll(), []
        for label in (label.strip(" :.—") for label in labels):
            formal = official.label_in(f"{label}:")
            written.append(
                roll.speaker(formal[0] if formal else names.parts(names.without_role(label)))
            )
        return speakers.identify(written)
    listed = {
        f"#{person.get('id')}": " ".join(" ".join(name.itertext()).split())
        for person in outermost(root, {"person"})
        if (name := person.find("persName")) is not None
    }
    # Two members of one name keep their identifiers.
    bearers = Counter(listed.values())
    listed = {key: name for key, name in listed.items() if bearers[name] == 1}
    return [listed.get(label) or label.lstrip("#") for label in labels], []

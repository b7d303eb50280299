"""Across transcripts: the claims in hand, and all that was ever said."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from claimsift.desk.web.parameters import LARGEST_NUMBER, Acting, Claim, Name, TheDesk, TranscriptId
from claimsift.newsroom.records import DeskSentence, SentenceKey
from claimsift.newsroom.store import board, events, findings, said, transcripts

router = APIRouter(tags=["Board"])


@dataclass(frozen=True)
class Placed:
    """A sentence, with what a reader needs to know of its transcript."""

    sentence: DeskSentence
    title: str
    date: str | None
    words: list[str]
    """Those that a search found, as they are written."""
    checked_before: bool
    """By its last search, also while a change of the library has it waiting for another."""


@dataclass(frozen=True)
class BoardColumn:
    count: int
    claims: list[Placed]


@dataclass(frozen=True)
class Workload:
    name: str
    assigned: int
    done: int


@dataclass(frozen=True)
class Board:
    to_check: BoardColumn
    assigned: BoardColumn
    done: BoardColumn
    people: list[Workload]
    last_event: int


@dataclass(frozen=True)
class Said:
    count: int
    sentences: list[Placed]


@dataclass(frozen=True)
class FoundSentence:
    id: int
    words: list[str]


@dataclass(frozen=True)
class Found:
    sentences: list[FoundSentence]


async def _page(
    top: Annotated[int, Query(ge=1, le=200)] = 50,
    skip: Annotated[int, Query(ge=0, le=LARGEST_NUMBER)] = 0,
) -> range:
    return range(skip, skip + top)


Page = Annotated[range, Depends(_page)]


@router.get("/board")
def get_board(
    desk: TheDesk, act: Acting, page: Page, person: Name = None, mine: bool = False
) -> Board:
    """Last changed first. A `person` has the claims assigned to them, and others that they did."""
    with desk.file.reading() as db:
        whose = (act.by or "") if mine else person
        to_check, assigned, done = (
            BoardColumn(count, _placed(db, places))
            for count, places in (board.column(db, name, whose, page) for name in board.COLUMNS)
        )
        people = [Workload(*each) for each in board.workloads(db)]
        return Board(to_check, assigned, done, people, events.latest(db))


@router.get("/said")
def search_transcripts(
    text: Annotated[Claim, Query(description="Words in quotation marks must stand in that order.")],
    desk: TheDesk,
    page: Page,
    speaker: Annotated[Name, Query(description="Any part of the name.")] = None,
    transcript: Annotated[int | None, Query(ge=1, le=LARGEST_NUMBER)] = None,
) -> Said:
    """The sentences that have all the words, in any form. The last to be stored come first."""
    said.index_outdated(desk.file)
    with desk.file.reading() as db:
        if transcript:
            transcripts.summary(db, transcript)
        count, places = said.search(db, text, speaker, transcript, page)
        return Said(count, _placed(db, places, text))


@router.get("/transcripts/{transcript}/found")
def find_words(transcript: TranscriptId, text: Annotated[Claim, Query()], desk: TheDesk) -> Found:
    """The same search in one transcript, with all of its results in brief."""
    said.index_outdated(desk.file)
    with desk.file.reading() as db:
        transcripts.summary(db, transcript)
        return Found([FoundSentence(*each) for each in said.found_in(db, transcript, text).items()])


def _placed(db: Connection, places: list[SentenceKey], text: str = "") -> list[Placed]:
    about = {number: transcripts.summary(db, number) for number in {place[0] for place in places}}
    return [
        Placed(
            each,
            its.title or its.name,
            each.date or its.date,
            said.matched(each.text, text),
            findings.was_checked_before(db, place),
        )
        for place in places
        for each, its in [(transcripts.by_key(db, place), about[place[0]])]
    ]

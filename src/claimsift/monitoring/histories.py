"""Who said a claim, and when."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from claimsift.checking.checker import MATCHING, Checker
from claimsift.checking.retrieval import find_stored_repeats
from claimsift.checking.term_index import TermIndex
from claimsift.claims.policies import DIFFERENCES
from claimsift.claims.tolerances import Likeness
from claimsift.languages.detection import language_of
from claimsift.monitoring import rated, sayings
from claimsift.monitoring.comparing import Comparer, Pool
from claimsift.newsroom.records import SentenceKey
from claimsift.newsroom.research import Research
from claimsift.newsroom.store import DeskFile, findings, said, transcripts
from claimsift.newsroom.store.findings import Finding
from claimsift.reading import of_sentences
from claimsift.records.digests import History, Saying
from claimsift.records.evidence import FactCheck, Repeat
from claimsift.reports.places import file_name

SENTENCES_CONSIDERED, CHECKED_CONSIDERED = 2_000, 100
SIMILAR_SHOWN = 50


def of_sentence(
    research: Research,
    file: DeskFile,
    comparer: Comparer,
    models: str,
    at: tuple[int, int],
    number: int | None,
) -> History:
    transcript, position = at
    with file.reading() as db:
        if number is None:
            number = transcripts.sentence(db, transcript, position).id
        elif (moved := transcripts.position_of(db, transcript, number)) is not None:
            position = moved
    found = research.finding(transcript, position, number)
    with file.reading() as db:
        key = transcripts.key_at(db, transcript, position, number)
        (claim,) = sayings.at(db, [key], once=False)
        found = findings.corrected(db, key, found)
    return _history(file, comparer, models, claim, found)


def of_text(
    checker: Checker, file: DeskFile, comparer: Comparer, models: str, text: str
) -> History:
    document = of_sentences([" ".join(text.split())])
    stages = (*MATCHING, find_stored_repeats)
    (found,) = checker.examine(TermIndex(document), document.sentences, stages)
    claim = Saying(text=found.sentence.text, language=found.sentence.language)
    return _history(file, comparer, models, claim, Finding.of(found, edition=0))


def _history(
    file: DeskFile, comparer: Comparer, models: str, claim: Saying, found: Finding
) -> History:
    said.index_outdated(file)
    with file.reading() as db:
        others = sayings.at(db, said.sharing(db, claim.claim, SENTENCES_CONSIDERED))
        ratings = rated.own_ratings(db)
        (count,) = db.execute("SELECT count(*) FROM transcripts").fetchone()
    checks = list(found.fact_checks)
    stored = [_stored(repeat) for repeat in found.repeats if repeat.index is None]
    typed = claim.transcript is None
    close = comparer.close_to(claim, Pool([*others, *stored]).worded_like(claim))
    checked = list(_under_the_same_check(file, models, checks, others[:CHECKED_CONSIDERED]))

    def unlike(among: list[Saying], least: Likeness) -> dict[Saying, tuple[str, ...]]:
        # Typed words have no speaker and no transcript to differ from.
        found = zip(among, comparer.unlike(claim, among, least), strict=True)
        return {s: tuple(d for d in its if not (typed and d == "context")) for s, its in found}

    apart = unlike(close, Likeness.UNKNOWN)
    for each, why in unlike(checked, Likeness.DIFFERENT).items():
        apart[each] = tuple(d for d in why if d in DIFFERENCES)
    exact = unlike([saying for _, saying in ratings if saying in apart], Likeness.SAME)
    if not typed:
        apart[claim] = exact[claim] = ()
    own = [
        replace(check, differences=exact[saying]) for check, saying in ratings if saying in exact
    ]
    checks = [check for check in checks if check.id not in {each.id for each in own}]
    similar = [replace(each, differences=why) for each, why in apart.items() if why]
    return History(
        claim=claim.claim,
        asked=None if typed else claim,
        language=claim.language,
        sayings=tuple(sayings.in_order(each for each in apart if not apart[each])),
        similar=tuple(sayings.in_order(similar[:SIMILAR_SHOWN])),
        fact_checks=(*own, *(check for check in checks if check.relevance >= findings.SURE)),
        uncertain_checks=tuple(check for check in checks if check.relevance < findings.SURE),
        transcripts=count,
    )


def _under_the_same_check(
    file: DeskFile, models: str, checks: Sequence[FactCheck], among: Sequence[Saying]
) -> Iterator[Saying]:
    """The claim in other words, where an inbox has already found it."""
    ours = {check.claim for check in checks if rated.is_same(check)}
    for transcript in {each.transcript for each in among if each.transcript and ours}:
        with file.reading() as db:
            matches = rated.library_matches(db, transcript, models)
            same = sayings.at(
                db,
                (
                    SentenceKey(transcript, sentence)
                    for sentence, theirs in matches.items()
                    if any(rated.is_same(check) and check.claim in ours for check in theirs)
                ),
            )
        yield from same


def _stored(repeat: Repeat) -> Saying:
    return Saying(
        text=repeat.text,
        language=language_of(repeat.text),
        speaker=repeat.speaker,
        date=repeat.date,
        start=repeat.start,
        source=file_name(repeat.source),
    )

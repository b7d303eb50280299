"""Correcting a transcript: working out what changes, and scoring that again."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Literal, NamedTuple

from claimsift.checking.models import Models
from claimsift.errors import InputError
from claimsift.languages.terms import folded_words
from claimsift.messages import Message
from claimsift.newsroom.records import CLAIM_SCORE, DeskSentence, Transcript
from claimsift.newsroom.refusals import Conflict, Missing
from claimsift.newsroom.store import DeskFile, corrections, edits, log, transcripts
from claimsift.newsroom.store.edits import Columns
from claimsift.records.decisions import Decision
from claimsift.records.documents import Sentence

Half = Literal["first", "second"]
_STORED = (*(f.name for f in fields(Sentence) if f.name != "index"), "score", "as_read", "reworded")
_NEW = -1
"""The id of half a sentence, until it is stored."""
_SAME_SCORE = 1e-6


class Target(NamedTuple):
    transcript: int
    position: int
    id: int | None = None
    """Of the sentence that the client has at this position, if it says."""


@dataclass(frozen=True)
class Corrected:
    transcript: Transcript
    sentences: list[DeskSentence]
    """Those that were changed or made."""


class _Plan(NamedTuple):
    old: Sequence[DeskSentence]
    new: Sequence[DeskSentence]
    """What takes their place, in order."""
    shown: tuple[Columns, Columns]
    names: Mapping[str, str] = {}


class Editor:
    def __init__(self, file: DeskFile, models: Models) -> None:
        self._file, self._models = file, models

    def rename(self, act: log.Act, transcript: int, old: str | None, new: str) -> Corrected:
        def plan(said: list[DeskSentence]) -> _Plan:
            if not (theirs := [each for each in said if each.speaker == old]):
                raise Missing(Message("no_such_speaker"))
            renamed = [replace(each, speaker=new) for each in theirs]
            with self._file.reading() as db:
                names = {old or "": old} | transcripts.speaker_names(db, transcript)
            labels = {heard: new for heard, name in names.items() if name == old}
            return _Plan(theirs, renamed, ({"speaker": old}, {"speaker": new}), labels)

        return self._edit(act, "speakers", transcript, plan)

    def attribute(self, act: log.Act, first: Target, last: Target, to: str | None) -> Corrected:
        def plan(said: list[DeskSentence]) -> _Plan:
            if not (run := said[first.position : last.position + 1]):
                raise InputError(Message("passage_backwards"))
            shown = {"speaker": run[0].speaker}, {"speaker": to, "sentences": len(run)}
            return _Plan(run, [replace(each, speaker=to) for each in run], shown)

        return self._edit(act, "speaker", first.transcript, plan, first, last)

    def correct(self, act: log.Act, at: Target, text: str, was: str | None) -> Corrected:
        def plan(said: list[DeskSentence]) -> _Plan:
            old = said[at.position]
            if was is not None and old.text not in (was, text):
                raise _changed(old)
            as_read = old.as_read or old.text
            new = replace(old, text=text, as_read=None if as_read == text else as_read)
            return _Plan([old], [new], ({"text": old.text}, {"text": text}))

        return self._edit(act, "text", at.transcript, plan, at)

    def reword(self, act: log.Act, at: Target, text: str, was: str | None) -> Corrected:
        """`was` is "" for a claim that had no rewording, and None if the client does not say."""

        def plan(said: list[DeskSentence]) -> _Plan:
            old = said[at.position]
            if was is not None and (old.reworded or "") not in (was, text):
                raise _changed(old)
            new = replace(old, reworded=text if text not in ("", old.text) else None)
            return _Plan([old], [new], ({"reworded": old.reworded}, {"reworded": new.reworded}))

        return self._edit(act, "wording", at.transcript, plan, at)

    def join(self, act: log.Act, at: Target, next_id: int | None) -> Corrected:
        def plan(said: list[DeskSentence]) -> _Plan:
            if len(both := said[at.position : at.position + 2]) < 2:
                raise Conflict(Message("last_sentence"))
            first, second = both
            if next_id not in (None, second.id):
                raise _changed(first)
            if len({first.speaker, second.speaker} - {None}) > 1:
                raise Conflict(Message("join_two_speakers"))
            if len({first.reworded, second.reworded} - {None}) > 1:
                raise Conflict(Message("join_two_rewordings"))
            if any(
                _rated_words(one) and other.reworded not in (None, one.reworded)
                for one, other in (both, both[::-1])
            ):
                raise Conflict(Message("join_replaces_rated"))
            text = f"{first.text} {second.text}"
            read = (each.as_read or each.text for each in both)
            as_read = first.as_read if first.as_read == second.as_read else " ".join(read)
            whole = replace(
                first,
                id=max(both, key=_weight).id,
                text=text,
                speaker=first.speaker or second.speaker,
                end=second.end,
                as_read=None if as_read == text else as_read,
                reworded=first.reworded or second.reworded,
            )
            return _Plan(both, [whole], ({"texts": [first.text, second.text]}, {"texts": [text]}))

        return self._edit(act, "join", at.transcript, plan, at)

    def split(self, act: log.Act, at: Target, before: str, keep: Half | None) -> Corrected:
        def plan(said: list[DeskSentence]) -> _Plan:
            old = said[at.position]
            if not old.text.startswith(before):
                raise _changed(old)
            texts = [before.strip(), old.text.removeprefix(before).strip()]
            if not all(texts):
                raise InputError(Message("split_at_edge"))
            transcripts.check_length(len(said) + 1)
            # Only the times of the whole are known, so both halves play it from its start.
            halves = [replace(old, text=text, id=_NEW, reworded=None) for text in texts]
            kept = keep == "second" if keep else self._half_worked_on(old, texts)
            if kept is None:
                kept = bool(self._models.scores(halves, said).argmax())
            halves[kept] = replace(old, text=texts[kept])
            return _Plan([old], halves, ({"texts": [old.text]}, {"texts": texts}))

        return self._edit(act, "split", at.transcript, plan, at)

    def _half_worked_on(self, whole: DeskSentence, texts: Sequence[str]) -> bool | None:
        """Return whether it is the second half that has the words that people saw, if one has."""
        with self._file.reading() as db:
            seen = (
                {rated} if (rated := _rated_words(whole)) else corrections.words_seen(db, whole.key)
            )
        first, second = (all(_has_words(text, words) for words in seen) for text in texts)
        if first == second and rated:
            raise Conflict(Message("choose_half"))
        return None if first == second else second

    def _edit(
        self,
        act: log.Act,
        kind: str,
        transcript: int,
        plan: Callable[[list[DeskSentence]], _Plan],
        *targets: Target,
    ) -> Corrected:
        """The model runs between two transactions, so that others can write meanwhile."""
        with self._file.reading() as db:
            about = transcripts.summary(db, transcript)
            if log.repeated(db, act):
                return Corrected(about, [])
            for target in targets:
                transcripts.key_at(db, *target)
            said = transcripts.sentences(db, transcript)
        old, new, shown, names = plan(said)
        if list(old) == list(new):
            return Corrected(about, list(new))
        edit = _edit_of(said, old, self._scored(said, old, new))
        with self._file.writing() as db:
            if transcripts.summary(db, transcript).edition != about.edition:
                raise _changed(old[0])
            if _NEW in edit:
                edit[edits.new_id(db, transcript)] = edit.pop(_NEW)
            edits.record(db, act, kind, transcript, edits.Change(edit, *shown, names))
            changed = transcripts.with_ids(db, transcript, edit)
            return Corrected(transcripts.summary(db, transcript), changed)

    def _scored(
        self, said: list[DeskSentence], old: Sequence[DeskSentence], new: Sequence[DeskSentence]
    ) -> list[DeskSentence]:
        """The new sentences first, then any others whose score has moved.

        A score goes by the words, and by whether the speaker is a host. So where the words are the
        same, one sentence of each speaker shows whether the rest need the model.
        """
        was, gone = {each.id: each for each in said}, {each.id for each in old}
        others = [each for each in said if each.id not in gone]
        heard = sorted([*new, *others], key=lambda each: each.index)
        worded, by_speaker = [], defaultdict(list)
        for each in heard:
            if each.id in was and was[each.id].text == each.text:
                by_speaker[was[each.id].speaker, each.speaker].append(each)
            else:
                worded.append(each)
        groups = list(by_speaker.values())
        samples = [min(group, key=lambda s: abs(s.score - CLAIM_SCORE)) for group in groups]
        moves = self._models.scores(samples, heard) - self._models.scores(
            [was[sample.id] for sample in samples], said
        )
        for group, move in zip(groups, moves, strict=True):
            worded += group if abs(move) > _SAME_SCORE else ()
        scores = dict(zip((s.id for s in worded), self._models.scores(worded, heard), strict=True))
        return [
            replace(each, score=float(scores.get(each.id, each.score)))
            for each in (*new, *(other for other in others if other.id in scores))
        ]


def _rated_words(sentence: DeskSentence) -> str | None:
    return sentence.decision.rated_words if sentence.decision else None


def _weight(sentence: DeskSentence) -> tuple[bool, bool, bool, float]:
    """The heavier of two sentences gives their join its id, which a published check goes by."""
    decision = sentence.decision or Decision()
    return decision.published, decision.takes_up, bool(sentence.decision), sentence.score


def _has_words(text: str, words: str) -> bool:
    return f" {' '.join(folded_words(words))} " in f" {' '.join(folded_words(text))} "


def _edit_of(
    said: list[DeskSentence], old: Sequence[DeskSentence], new: Sequence[DeskSentence]
) -> dict[int, Columns | None]:
    was = {each.id: vars(each) for each in said}
    edit: dict[int, Columns | None] = {}
    for place, each in enumerate(new):
        columns = {name: getattr(each, name) for name in _STORED}
        if each.id == _NEW:
            edit[_NEW] = columns | {"position": place}
        elif changed := {k: value for k, value in columns.items() if value != was[each.id][k]}:
            edit[each.id] = changed
    staying = {each.id for each in new}
    return edit | {each.id: None for each in old if each.id not in staying}


def _changed(present: DeskSentence) -> Conflict:
    return Conflict(
        Message("sentence_corrected"),
        present=present,
    )

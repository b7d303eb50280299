"""The JSON of transcription services, each turned into segments like Whisper's."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from claimsift.reading import whisper
from claimsift.reading.drafts import Draft
from claimsift.reading.whisper import Segment

Json = dict[str, Any]


def read(whole: Any, name: str) -> Draft | None:
    """None if this is some other JSON."""
    for segments_of in _SERVICES if isinstance(whole, dict) else ():
        if segments := list(segments_of(whole)):
            break
    else:
        if (listed := whisper.segments_in(whole)) is None:
            return None
        segments = listed
    draft = whisper.read(segments, name)
    if isinstance(whole, dict) and isinstance(whole.get("text"), str):
        draft.words = len(whole["text"].split())
    return draft


def _aws(whole: Json) -> Iterator[Segment]:
    results = whole.get("results")
    if not isinstance(results, dict) or "transcripts" not in results:
        return
    labels = results.get("speaker_labels") or {}
    turns = (labels[0] if isinstance(labels, list) else labels).get("segments", [])
    turns = sorted(turns, key=lambda turn: float(turn["start_time"]))
    starts = [float(turn["start_time"]) for turn in turns]
    words: list[Json] = []
    for item in results.get("items") or []:
        text = item["alternatives"][0]["content"]
        if "start_time" not in item and words:
            words[-1]["text"] += text
        elif "start_time" in item:
            turn = bisect_right(starts, float(item["start_time"])) - 1
            speaker = item.get("speaker_label", item.get("channel_label"))
            speaker = speaker or (turns[turn]["speaker_label"] if turn >= 0 else None)
            words.append(_segment(text, item["start_time"], item["end_time"], speaker))
    yield from words or ({"text": each["transcript"]} for each in results["transcripts"])


def _deepgram(whole: Json) -> Iterator[Segment]:
    results = whole.get("results")
    if not isinstance(results, dict) or not {"channels", "utterances"} & results.keys():
        return
    channels = [each["alternatives"][0] for each in results.get("channels", [])]
    stretches = results.get("utterances") or [
        {**best, "channel": number} for number, best in enumerate(channels)
    ]
    segments = []
    for stretch in stretches:
        for each in stretch.get("words") or [stretch]:
            text = each.get("punctuated_word") or each.get("word") or each["transcript"]
            speaker = each.get("speaker", stretch.get("speaker"))
            if len(channels) > 1:
                # Speakers are numbered afresh in each channel.
                within = "" if speaker is None else f", speaker {speaker}"
                speaker = f"channel {stretch.get('channel')}{within}"
            segments.append(_segment(text, each.get("start"), each.get("end"), speaker))
    yield from sorted(segments, key=lambda each: each["start"] or 0) if channels[1:] else segments


def _assemblyai(whole: Json) -> Iterator[Segment]:
    if {"audio_url", "audio_duration", "status"} & whole.keys() or "utterances" in whole:
        for stretch in whole.get("utterances") or whole.get("words") or []:
            if not isinstance(stretch.get("start"), int):
                return
            for each in stretch.get("words") or [stretch]:
                speaker = each.get("speaker") or stretch.get("speaker")
                yield _segment(each["text"], each["start"] / 1000, each["end"] / 1000, speaker)


def _trint(whole: Json) -> Iterator[Segment]:
    words = whole.get("words")
    if isinstance(words, list) and words and {"value", "time"} <= {*words[0]}:
        for word in words:
            start, end = word["time"], word["time"] + word.get("duration", 0)
            yield _segment(word["value"].strip(), start / 1000, end / 1000, word.get("speaker"))


def _youtube(whole: Json) -> Iterator[Segment]:
    for event in whole.get("events", []) if "wireMagic" in whole else ():
        if text := "".join(part["utf8"] for part in event.get("segs", [])).strip():
            start = event["tStartMs"]
            yield _segment(text, start / 1000, (start + event.get("dDurationMs", 0)) / 1000, None)


def _only_words(whole: Json) -> Iterator[Segment]:
    """OpenAI's API when asked for the times of words, and ElevenLabs."""
    words = whole.get("words")
    if isinstance(words, list) and words and "text" in whole and not whisper.segments_in(whole):
        start, end = words[0]["start"], words[-1]["end"]
        yield {"text": whole["text"], "start": start, "end": end, "words": words}


def _segment(text: str, start: object, end: object, speaker: object) -> Json:
    # The space is how Whisper says that a word begins here.
    return {"text": " " + text, "start": start, "end": end, "speaker": speaker}


_SERVICES: tuple[Callable[[Json], Iterable[Segment]], ...] = (
    *(_aws, _deepgram, _assemblyai, _trint, _youtube, _only_words),
)

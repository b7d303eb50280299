import io
import shutil
import subprocess
import sys

import pytest

from claimsift.errors import InputError, ModelError
from claimsift.reading import ReadOptions, kinds, read, read_bytes
from tests.sounds import silence

av = pytest.importorskip("av", reason="needs the speech extra")

BASE = ReadOptions(speech_model="base")


def spoken(text, voice, speed, path):
    if not shutil.which("espeak-ng"):
        pytest.skip("needs espeak-ng to synthesise speech")
    subprocess.run(["espeak-ng", "-v", voice, "-s", str(speed), "-w", path, text], check=True)
    return path


def video(path, sound=None):
    with av.open(str(path), "w") as target:
        picture = target.add_stream("mpeg4", rate=1, width=64, height=64)
        track = target.add_stream("aac", rate=22_050) if sound else None
        target.mux(picture.encode(av.VideoFrame(64, 64, "yuv420p")) + picture.encode())
        if sound:
            with av.open(str(sound)) as source:
                for frame in (*source.decode(audio=0), None):
                    target.mux(track.encode(frame))
    return path


def test_english_video_gives_timed_sentences(tmp_path):
    text = "How many schools did the city build? We built two hundred new schools last year."
    sound = spoken(text, "en-us", 150, tmp_path / "a.wav")
    document = read(video(tmp_path / "a.mp4", sound), BASE)
    first, last = document.sentences
    # Which words of so mechanical a voice are misheard differs from one processor to another.
    assert first.text.startswith("How many")
    assert "last year" in last.text
    assert 0 <= first.start < first.end <= last.start < last.end < 7
    assert "transcribed automatically" in document.warnings[0]


def test_arabic_audio(tmp_path):
    sound = spoken("السلام عليكم. شكرا لكم.", "ar", 150, tmp_path / "a.wav")
    document = read(sound, ReadOptions(speech_model="base", language="ar"))
    assert "شكرا" in document.text
    assert 0 <= document.sentences[0].start < document.sentences[-1].end < 5


def test_long_recordings_are_cut_without_losing_a_sample(monkeypatch):
    from claimsift.reading.speech import audio

    monkeypatch.setattr(audio, "STRETCH_SECONDS", 3)
    with audio.opened(io.BytesIO(silence(10, 16_000)), "a.wav") as recording:
        stretches = list(recording.stretches())
    ends = [start + len(samples) / audio.RATE for start, samples in stretches]
    assert len(stretches) > 2
    assert [start for start, _ in stretches] + [10] == pytest.approx([0, *ends])


@pytest.mark.parametrize(
    ("container", "codec"),
    [("mpegts", "mp2"), ("mxf_opatom", "pcm_s16le"), ("caf", "pcm_s16le"), ("flv", "aac")],
)
def test_broadcast_containers_are_known_by_their_content(container, codec):
    from claimsift.reading.speech import audio

    saved = io.BytesIO()
    with (
        av.open(saved, "w", container) as target,
        av.open(io.BytesIO(silence(2, 16_000))) as source,
    ):
        track = target.add_stream(codec, rate=48_000, layout="mono")
        for frame in (*source.decode(audio=0), None):
            target.mux(track.encode(frame))
    assert kinds.of_content(saved.getvalue(), "capture") is kinds.Kind.RECORDING
    with audio.opened(io.BytesIO(saved.getvalue()), "capture") as recording:
        heard = sum(len(samples) for _, samples in recording.stretches())
    assert heard / audio.RATE == pytest.approx(2, abs=0.2)


def test_a_title_that_is_not_in_utf_8_does_not_stop_a_recording():
    from claimsift.reading.speech import audio

    sound, title = silence(2, 16_000), b"LIST\x14\0\0\0INFOINAM\x08\0\0\0D\xe9bat \xff\0"
    tagged = sound[:36] + title + sound[36:]
    with audio.opened(io.BytesIO(tagged), "debate.wav") as recording:
        assert "title" in recording.container.metadata and recording.seconds == 2


def test_recordings_with_nothing_to_hear(tmp_path, refusal):
    with pytest.raises(InputError, match="no speech"):
        read_bytes(silence(1, 16_000), "a.wav", BASE)
    assert "no sound track" in refusal(video(tmp_path / "a.mp4").read_bytes(), "a.mp4")
    assert "corrupt" in refusal(b"\0\0\0\x18ftypmp42" + bytes(100), "a.mp4")


def test_an_unknown_model_is_named():
    with pytest.raises(ModelError, match="tiny, base, small"):
        read_bytes(silence(1, 16_000), "a.wav", ReadOptions(speech_model="huge"))


def test_without_the_extra_the_install_command_is_given(monkeypatch, refusal):
    monkeypatch.delitem(sys.modules, "claimsift.reading.speech", raising=False)
    monkeypatch.delattr("claimsift.reading.speech", raising=False)
    monkeypatch.setitem(sys.modules, "ctranslate2", None)
    assert '".[speech]"' in refusal(silence(1, 16_000), "a.wav")

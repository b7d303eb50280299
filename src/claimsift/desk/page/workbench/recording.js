// Playing a transcript's recording, and giving it one.

import { address, send } from "../api.js";
import { batched, button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { complain } from "../notices.js";
import { refuseIfHuge } from "../uploads.js";
import { clock, t } from "../wording.js";

export const canPlay = (bench, sentence) => bench.transcript.recording && sentence.start != null;

export function player(bench) {
  const video = h("video", { controls: true, preload: "metadata", playsinline: true });
  const problem = h(
    "p.problem",
    { hidden: true },
    t("This browser cannot play the recording. Attach it as MP4, WebM, MP3 or WAV."),
  );
  const element = h("div.player", video, problem);

  let loaded;

  function load() {
    const { recording, recordings: version } = bench.transcript;
    element.hidden = !recording;
    if (recording && loaded !== version)
      video.src = address(`${bench.path}/recording`, { version: (loaded = version) });
  }

  const showProblem = (shown) => ([problem.hidden, video.hidden] = [!shown, shown]);
  video.onerror = () => showProblem(true);
  video.onloadedmetadata = () => {
    showProblem(false);
    video.classList.toggle("sound", !video.videoWidth);
  };
  video.ontimeupdate = () =>
    bench.emit(
      "playing",
      bench.sentences.findLast(({ start }) => start != null && start <= video.currentTime),
    );
  const playFrom = (sentence) => bench.emit("player", (bench.playedFrom = sentence));
  video.onpause = video.onemptied = () => playFrom(null);
  video.onplay = () => playFrom(bench.playedFrom ?? bench.current);
  bench.on("play", (sentence) => {
    if (!canPlay(bench, sentence)) return;
    if (bench.playedFrom === sentence) return video.pause();
    if (sentence.start >= video.duration)
      return complain({
        message: t("The recording ends at {time}, before this was said.", {
          time: clock(video.duration),
        }),
      });
    video.currentTime = sentence.start;
    playFrom(sentence);
    video
      .play()
      .catch(
        ({ name }) => name === "NotSupportedError" && complain({ message: problem.textContent }),
      );
  });
  bench.on("transcript", load);
  load();
  return element;
}

/** One button for every claim, so that it keeps the focus when it turns into Pause. */
export function playButton(bench) {
  const element = button(".small.play", () => bench.emit("play", bench.current));
  bench.on("selected transcript player", () => {
    const sentence = bench.current;
    element.hidden = !sentence || !canPlay(bench, sentence);
    if (!element.hidden)
      fill(
        element,
        bench.playedFrom === sentence
          ? [icon("pause"), t("Pause")]
          : [icon("play"), t("Play from {time}", { time: clock(sentence.start) })],
      );
  });
  return element;
}

export function attachButton(bench) {
  const input = h("input.unseen", { type: "file", accept: "audio/*,video/*" });
  const words = h("span.words");
  const element = h("label.button", input, icon("upload"), words);

  function draw() {
    element.hidden = !bench.sentences.some(({ start }) => start != null);
    if (!input.disabled)
      fill(words, bench.transcript.recording ? t("Replace recording") : t("Attach recording"));
  }
  input.onchange = async () => {
    const [file] = input.files;
    const progress = (fraction) => fill(words, `${t("Uploading")} ${Math.floor(fraction * 100)}%`);
    input.disabled = true;
    try {
      refuseIfHuge(file);
      bench.transcript = await send("PUT", `${bench.path}/recording`, {}, file, { progress });
      bench.emit("transcript");
    } catch (failure) {
      complain(failure);
    }
    Object.assign(input, { disabled: false, value: "" });
    draw();
  };
  bench.on("transcript added", batched(draw));
  draw();
  return element;
}

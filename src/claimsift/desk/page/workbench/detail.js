// The open claim: its context, the decision on it, and its evidence.

import { button, fill, h, writtenIn } from "../dom.js";
import { icon } from "../icons.js";
import { meter } from "../scores.js";
import { empty } from "../states.js";
import { clock, t } from "../wording.js";
import { decisionForm } from "./deciding.js";
import { evidence } from "./evidence.js";
import { canPlay } from "./recording.js";

const SENTENCES_BEFORE = 2;
const SENTENCES_AFTER = 1;

export function detail(bench) {
  const [about, context] = [h("header"), h("div.context")];
  const scroller = h("div.scroller", context, decisionForm(bench), evidence(bench));
  const nothing = empty("file", t("No claim is open"), t("Choose one from the list, or any sentence of the transcript."));
  let drawn;

  function draw() {
    const sentence = bench.current;
    about.hidden = scroller.hidden = !sentence;
    nothing.hidden = Boolean(sentence);
    // Only when something shown has changed, as a live transcript asks several times a second.
    const state = sentence && [sentence.index, bench.rankOf(sentence), canPlay(bench, sentence), sentence === bench.sentences.at(-1)].join();
    if (drawn === (drawn = state) || !sentence) return;
    const { index, speaker, start, page, score } = sentence;
    const close = Object.assign(button(".plain.close", () => bench.select(null), icon("dismissed")), { ariaLabel: t("Close") });
    const time = canPlay(bench, sentence)
      ? button(".small.play", () => bench.emit("play", sentence), icon("play"), t("Play from {time}", { time: clock(start) }))
      : start != null && h("time", clock(start));
    fill(about, h("span.pin", bench.rankOf(sentence)), h("bdi.who", speaker), time, page && h("span.quiet", t("page {page}", { page: String(page) })), meter(score), close);
    const before = bench.sentences.slice(Math.max(0, index - SENTENCES_BEFORE), index);
    const after = bench.sentences.slice(index + 1, index + 1 + SENTENCES_AFTER);
    fill(context, around(before, sentence), h("h2.said", writtenIn(sentence), sentence.text), around(after, sentence));
  }

  bench.on("selected added transcript", draw);
  bench.on("selected", () => (scroller.scrollTop = 0));
  return h("section.pane.detail", { "aria-label": t("The open claim") }, about, scroller, nothing);
}

function around(sentences, claim) {
  const named = (sentence, at) => sentence.speaker && sentence.speaker !== (sentences[at - 1] ?? claim).speaker;
  const parts = sentences.map((sentence, at) => [named(sentence, at) && h("bdi.who", sentence.speaker), " ", h("span", writtenIn(sentence), sentence.text), " "]);
  return sentences.length > 0 && h("p.around", writtenIn(sentences[0]), parts);
}

// The whole text, shaded by score.

import { batched, fill, h, writtenIn } from "../dom.js";
import { withMarks } from "../matches.js";
import { SHADES, shade } from "../scores.js";
import { empty } from "../states.js";
import { clock, decimal, t } from "../wording.js";
import { dictation } from "./dictation.js";
import { isInView } from "./sifting.js";

const NEAR_THE_END = 80;

export function transcriptPane(bench) {
  const [turns, unfinished] = [h("div"), h("p.unfinished", { dir: "auto" })];
  const waiting = h("div");
  const scroller = h(
    "div.scroller",
    { tabindex: 0, role: "region", "aria-label": t("Transcript") },
    waiting,
    turns,
    unfinished,
  );
  const spans = [];
  let paragraph, selected, playing;
  let following = bench.transcript.live;

  function append(sentence) {
    const before = bench.sentences[sentence.index - 1];
    if (before?.paragraph !== sentence.paragraph || before.speaker !== sentence.speaker) {
      const name =
        sentence.speaker && before?.speaker !== sentence.speaker && h("bdi", sentence.speaker);
      const time =
        sentence.start != null &&
        sentence.start !== before?.start &&
        h("time", clock(sentence.start));
      paragraph = h("p");
      turns.append(
        h("div.turn", writtenIn(sentence), (name || time) && h("div.who", name, time), paragraph),
      );
    }
    const span = h(
      `span.${shade(sentence.score)}`,
      { ...writtenIn(sentence), "data-index": sentence.index, title: decimal(sentence.score) },
      withMarks(sentence.text, bench.found?.get(sentence.id)),
    );
    paragraph.append((spans[sentence.index] = span), " ");
    mark(sentence);
  }

  function mark(sentence) {
    const { status, promoted, rating, assigned, notes } = bench.decisionOn(sentence);
    const noted = notes.length || assigned || sentence.pins || sentence.reworded;
    spans[sentence.index].dataset.mark =
      status ?? (rating ? "rated" : promoted ? "promoted" : noted ? "noted" : "");
    spans[sentence.index].classList.toggle("aside", !isInView(bench, sentence));
  }

  function drawAll() {
    const { scrollTop } = scroller;
    spans.length = 0;
    fill(turns);
    bench.sentences.forEach(append);
    selected = highlight(null, bench.current, "selected");
    scroller.scrollTop = scrollTop;
    drawEnds();
  }

  function drawEnds() {
    const { live, unfinished: words } = bench.transcript;
    fill(unfinished, live && words && `${words} …`);
    const nothing = live
      ? empty("live", t("Waiting for the first words"))
      : empty("file", t("Nothing was said"));
    fill(waiting, !spans.length && !words && nothing);
    if (following) scroller.scrollTop = scroller.scrollHeight;
  }

  function highlight(old, sentence, name) {
    old?.classList.remove(name);
    spans[sentence?.index]?.classList.add(name);
    return spans[sentence?.index];
  }

  turns.onclick = ({ target }) => {
    const sentence = bench.sentences[target.closest("[data-index]")?.dataset.index];
    if (sentence && getSelection().isCollapsed) bench.select(sentence);
  };
  scroller.onscroll = () => {
    following =
      bench.transcript.live &&
      scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END;
  };
  bench.on("added", append);
  bench.on("added transcript", batched(drawEnds));
  bench.on("changed", mark);
  bench.on(
    "filter",
    batched(() => bench.sentences.forEach(mark)),
  );
  bench.on("playing", (sentence) => (playing = highlight(playing, sentence, "playing")));
  bench.on("selected", (sentence) => {
    selected = highlight(selected, sentence, "selected");
    if (!selected) return drawEnds();
    const [own, around] = [selected, scroller].map((each) => each.getBoundingClientRect());
    if (own.top < around.top || own.bottom > around.bottom)
      scroller.scrollTop += own.top - around.top - around.height / 3;
  });
  bench.on("revised", drawAll);
  bench.on("found", () => {
    for (const { index, id, text } of bench.sentences) {
      const words = bench.found?.get(id);
      if (words || spans[index].firstElementChild) fill(spans[index], withMarks(text, words));
    }
  });
  drawAll();

  const key = h(
    "span.key",
    { dir: "ltr", title: t("Check-worthiness, from 0 to 1") },
    SHADES.map((least) => h(`span.${shade(least)}`, `${least}+`)),
  );
  return h(
    "section.pane.transcript",
    h("header", h("h2", t("Transcript")), key),
    scroller,
    dictation(bench),
  );
}

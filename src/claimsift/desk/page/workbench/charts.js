// Where in the transcript the claims fall, and who makes them.

import { batched, button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { shade } from "../scores.js";
import { clock, decimal, number, t } from "../wording.js";
import { isClaim, isInView } from "./sifting.js";

const MOST_BARS = 120;
const TICKS = 5;
const MOST_SPEAKERS = 30;

export function timeline(bench) {
  const [bars, axis] = [
    h("div.bars", {
      role: "img",
      "aria-label": t("The highest score in each stretch of the transcript"),
    }),
    h("div.axis"),
  ];
  // Noted on pressing, since a live transcript may redraw the bars before a click is over.
  let pressed;
  bars.onpointerdown = ({ target, pointerId }) => {
    pressed = bench.sentences[target.closest("[data-index]")?.dataset.index];
    bars.setPointerCapture(pointerId);
  };
  bars.onclick = () => pressed && bench.select(pressed);

  function draw() {
    const { sentences, filter } = bench;
    const size = Math.ceil(
      sentences.length / Math.min(MOST_BARS, Math.max(bars.clientWidth / 6, 20)),
    );
    const stretches = [];
    for (let at = 0; at < sentences.length; at += size)
      stretches.push(sentences.slice(at, at + size));
    fill(bars, stretches.map(bar), h("span.cut", { style: { bottom: `${filter.least * 100}%` } }));
    const places = new Set(
      Array.from({ length: sentences.length && TICKS }, (_, at) =>
        Math.round((at * (sentences.length - 1)) / (TICKS - 1)),
      ),
    );
    const timed = sentences.some(({ start }) => start != null);
    fill(
      axis,
      [...places].map((at) =>
        h("span", timed ? (clock(sentences[at].start) ?? "") : number(at + 1)),
      ),
    );
    fill(unit, timed ? t("Score over time") : t("Score by sentence"));
  }

  function bar(stretch) {
    const inView = stretch.filter((sentence) => isInView(bench, sentence));
    const here = stretch.includes(bench.current) ? ".here" : "";
    if (!inView.length) return h(`span.bar${here}`);
    const best = inView.reduce((a, b) => (b.score > a.score ? b : a));
    const flagged = inView.some((sentence) => bench.decisionOn(sentence).status === "check");
    const title = [decimal(best.score), clock(best.start), best.speaker, best.text]
      .filter(Boolean)
      .join(" · ");
    const column = h(
      `span.${shade(best.score)}`,
      { style: { height: `${Math.max(best.score * 100, 3)}%` } },
      flagged && icon("check"),
    );
    return h(`span.bar${here}`, { title, "data-index": best.index }, column);
  }

  const unit = h("span.quiet");
  const redraw = batched(draw);
  bench.on("added changed revised filter selected", redraw);
  new ResizeObserver(redraw).observe(bars);
  return h("section.score-chart", h("h2", t("Timeline"), unit), bars, axis);
}

export function speakerChart(bench) {
  const list = h("div.rows");
  const element = h(
    "section.speakers",
    h("h2", t("Speakers"), h("span.quiet", t("Claims of all sentences"))),
    list,
  );
  const rows = new Map();

  function draw() {
    const tallies = [
      ...Map.groupBy(
        bench.sentences.filter(({ speaker }) => speaker),
        ({ speaker }) => speaker,
      ),
    ]
      .map(([speaker, said]) => ({
        speaker,
        said: said.length,
        claims: said.filter((s) => isClaim(bench, s)).length,
      }))
      .sort((a, b) => b.claims - a.claims || b.said - a.said)
      .slice(0, MOST_SPEAKERS);
    element.hidden = !tallies.length;
    const wanted = tallies.map((tally) => row(tally, tallies[0].claims || 1));
    if (
      wanted.length !== list.children.length ||
      wanted.some((each, at) => list.children[at] !== each)
    )
      fill(list, wanted);
  }

  function row({ speaker, said, claims }, most) {
    if (!rows.has(speaker)) {
      const choose = () =>
        bench.setFilter({ speaker: bench.filter.speaker === speaker ? "" : speaker });
      rows.set(
        speaker,
        button(
          ".plain",
          choose,
          h("bdi.name", { title: speaker }, speaker),
          h("span.track", h("span")),
          h("span.tally"),
        ),
      );
    }
    const own = rows.get(speaker);
    own.ariaPressed = bench.filter.speaker === speaker;
    own.querySelector(".track span").style.width = `${(claims / most) * 100}%`;
    fill(own.querySelector(".tally"), h("strong", number(claims)), " ", t("of {said}", { said }));
    return own;
  }

  bench.on("added changed revised filter", batched(draw));
  draw();
  return element;
}

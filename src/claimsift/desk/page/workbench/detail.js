// The open claim: its context, the decision on it, and its evidence.

import { batched, button, fill, h, writtenIn } from "../dom.js";
import { icon } from "../icons.js";
import { meter, raisedBy } from "../scores.js";
import { empty } from "../states.js";
import { clock, t } from "../wording.js";
import { assignment, choices } from "./deciding.js";
import { evidence } from "./evidence.js";
import { thread } from "./notes.js";
import { company } from "./presence.js";
import { ratingReview } from "./rating.js";
import { canPlay, playButton } from "./recording.js";
import { tools } from "./tools.js";

const SENTENCES_BEFORE = 2;
const SENTENCES_AFTER = 1;

export function detail(bench) {
  const [who, score, context] = [h("span.origin-of"), h("span.score"), h("div.context")];
  const close = Object.assign(
    button(".plain.close", () => bench.select(null), icon("dismissed")),
    { ariaLabel: t("Close") },
  );
  const about = h("header", who, playButton(bench), company(bench), score, close);
  const decision = h(
    "div.decision",
    ratingReview(bench),
    choices(bench),
    thread(bench, assignment(bench)),
    tools(bench),
  );
  const scroller = h("div.scroller", context, decision, evidence(bench));
  const nothing = empty(
    "file",
    t("No claim is open"),
    t("Choose one from the list, or any sentence of the transcript."),
  );
  let drawn;

  function draw() {
    const sentence = bench.current;
    about.hidden = scroller.hidden = !sentence;
    nothing.hidden = Boolean(sentence);
    // Only when something shown has changed, as a live transcript asks several times a second.
    const state =
      sentence &&
      [
        sentence.id,
        sentence.text,
        bench.edition,
        bench.rankOf(sentence),
        bench.hasRisen(sentence) && sentence.standing?.raised_by?.claim,
        canPlay(bench, sentence),
        sentence === bench.sentences.at(-1),
      ].join();
    if (drawn === (drawn = state) || !sentence) return;
    const { index, speaker, start, page, text, reworded, as_read } = sentence;
    const time = !canPlay(bench, sentence) && start != null && h("time", clock(start));
    fill(
      who,
      h("span.rank", bench.rankOf(sentence)),
      h("bdi.who", speaker),
      time,
      page && h("span.quiet", t("page {page}", { page: String(page) })),
    );
    fill(score, meter(sentence.score));
    const before = bench.sentences.slice(Math.max(0, index - SENTENCES_BEFORE), index);
    const after = bench.sentences.slice(index + 1, index + 1 + SENTENCES_AFTER);
    const version = (label, words) =>
      h("p.version", h("b", label), " ", h("bdi", writtenIn(sentence), words));
    fill(
      context,
      around(before, sentence),
      h("h2.said", { ...writtenIn(sentence), tabindex: -1 }, reworded ?? text),
      reworded && version(t("Reworded. As spoken:"), text),
      as_read && version(t("Corrected. It first read:"), as_read),
      around(after, sentence),
      bench.hasRisen(sentence) && raisedBy(sentence.standing?.raised_by),
    );
  }

  bench.on("selected added transcript", draw);
  bench.on("changed", batched(draw));
  // The keys open a claim without moving the focus, so a screen reader has to be told.
  const told = h("p.unseen", { role: "status" });
  bench.on("selected", (sentence) => {
    scroller.scrollTop = 0;
    fill(told, !document.activeElement.closest(".claims") && sentence?.text);
  });
  return h(
    "section.pane.detail",
    { "aria-label": t("The open claim") },
    about,
    scroller,
    nothing,
    told,
  );
}

function around(sentences, claim) {
  const named = (sentence, at) =>
    sentence.speaker && sentence.speaker !== (sentences[at - 1] ?? claim).speaker;
  const parts = sentences.map((sentence, at) => [
    named(sentence, at) && h("bdi.who", sentence.speaker),
    " ",
    h("span", writtenIn(sentence), sentence.text),
    " ",
  ]);
  return sentences.length > 0 && h("p.around", writtenIn(sentences[0]), parts);
}

// Who said a claim, and when: that of a sentence (#/history/3/41), or typed (#/history/text/…).

import { request } from "../api.js";
import { fill, form, h, writtenIn } from "../dom.js";
import { icon } from "../icons.js";
import { explained } from "../messages.js";
import { refreshing } from "../refreshing.js";
import { placeOfSaying, ratingCard, sayingParts, statusTag } from "../sayings.js";
import { number, t } from "../wording.js";

const CHANGES = ["transcript", "revised", "deleted", "decision", "library"];

export async function claimHistory(signal, transcript, index) {
  const typed = transcript === "text" ? new URLSearchParams(index).get("claim") : null;
  const text = h("input", {
    type: "search",
    dir: "auto",
    required: true,
    maxlength: 2000,
    value: typed,
    "aria-label": t("A claim, in English or Arabic"),
    placeholder: t("A claim, in English or Arabic"),
  });
  const lookUp = () =>
    text.value.trim() &&
    (location.hash = `#/history/text/${new URLSearchParams({ claim: text.value })}`);
  const [found, problem] = [h("div"), h("p.problem", { role: "alert" })];
  let shown;

  async function load() {
    const history = await (typed
      ? request("GET", "/history", { query: { text: typed }, signal })
      : request("GET", `/transcripts/${Number(transcript)}/sentences/${Number(index)}/history`, {
          query: { sentence: shown?.asked.id },
          signal,
        }));
    fill(problem);
    if (JSON.stringify(history) !== JSON.stringify(shown)) fill(found, told((shown = history)));
  }
  if (transcript)
    await refreshing(load, CHANGES, signal, (failure) => fill(problem, explained(failure)))();

  const element = h(
    "div.page",
    h(
      "header.lead",
      h("h1", t("A claim’s history")),
      h("p", t("Who said it and when, across all transcripts.")),
    ),
    h(
      "section.card.stack",
      form(".row", lookUp, text, h("button", icon("search"), t("Search"))),
      problem,
    ),
    found,
  );
  return { element };
}

function told(history) {
  const { claim, asked, sayings, similar, fact_checks, uncertain_checks, transcripts } = history;
  const checks = [
    ...fact_checks.map((check) => ratingCard(check)),
    ...uncertain_checks.map((check) => ratingCard(check, null, true)),
  ];
  const heading = (words, items) =>
    h("h2.section", words, " ", h("span.badge", number(items.length)));
  const timeline = (items) =>
    h(
      "ol.card.sayings.chronicle",
      items.map((saying) =>
        h(
          "li.saying",
          { "aria-current": Boolean(asked) && placeOfSaying(saying) === placeOfSaying(asked) },
          sayingParts(saying, statusTag(saying)),
        ),
      ),
    );
  return [
    h("blockquote.subject", writtenIn(history), claim),
    heading(t("Who said it, and when"), sayings),
    h(
      "p.quiet.caveat",
      t(
        "Transcripts searched: {transcripts}. The claim in quite other words, or in another language, may be missed.",
        { transcripts },
      ),
    ),
    sayings.length ? timeline(sayings) : h("p", t("None found.")),
    checks.length > 0 && [heading(t("Fact-checks"), checks), h("div.results", checks)],
    similar.length > 0 && [
      heading(t("In much the same words, but perhaps not the same claim"), similar),
      timeline(similar),
    ],
  ];
}

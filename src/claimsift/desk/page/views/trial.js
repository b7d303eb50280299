// Any claim against pasted perspectives.

import { request } from "../api.js";
import { field, fill, form, h } from "../dom.js";
import { marked, STANCES, tag } from "../matches.js";
import { empty, failed, loading } from "../states.js";
import { decimal, t } from "../wording.js";

// Kept here, so that a look at the library does not lose what was typed.
const claim = h("textarea.serif", { dir: "auto", rows: 2, required: true, maxlength: 2000 });
const perspectives = h("textarea.serif", { dir: "auto", rows: 10, required: true });

export function tryClaim(text) {
  claim.value = text;
  location.hash = "#/try";
}

export async function trial(signal) {
  const results = h("section.card.results", { "aria-live": "polite" });
  const submit = h("button.primary", t("Judge the stances"));
  let judging = new AbortController();

  /** A stance beside words that it was not judged for would be a wrong one. */
  function clear() {
    judging.abort();
    submit.disabled = false;
    fill(
      results,
      h("h2.unseen", t("Stances")),
      empty(
        "neutral",
        t("Nothing judged yet"),
        t("Each perspective will appear here with its stance and the phrases that decided it."),
      ),
    );
  }
  async function judge() {
    const lines = perspectives.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    const wanted = AbortSignal.any([signal, (judging = new AbortController()).signal]);
    submit.disabled = true;
    fill(results, loading(t("Judging…")));
    try {
      const { stances } = await request("POST", "/stance", {
        body: { claim: claim.value, perspectives: lines, explain: true },
        signal: wanted,
      });
      fill(results, stances.map(judged));
      results.scrollIntoView({ block: "nearest" });
    } catch (failure) {
      if (wanted.aborted) return;
      fill(results, failed(t("The stances could not be judged"), failure, judge));
    }
    submit.disabled = false;
  }
  claim.oninput = perspectives.oninput = clear;
  clear();
  const element = h(
    "div.page",
    h(
      "header.lead",
      h("h1", t("Try a claim")),
      h(
        "p",
        t(
          "See whether a text supports a claim or opposes it. A stance says what the text says, not what is true.",
        ),
      ),
    ),
    h(
      "div.halves",
      form(
        ".card.stack",
        judge,
        field(t("Claim"), claim),
        field(t("Perspectives, one on each line"), perspectives),
        submit,
      ),
      results,
    ),
  );
  return { element };
}

function judged({ perspective, stance, probabilities, deciding }) {
  const odds = Object.entries(STANCES).map(
    ([name, label]) => `${label} ${decimal(probabilities[name])}`,
  );
  const phrases = stance === "neutral" ? [] : deciding;
  const arabic =
    (perspective.match(/\p{Script=Arabic}+/gu) ?? []).length >
    (perspective.match(/[a-z]+/gi) ?? []).length;
  const direction = arabic ? { lang: "ar", dir: "rtl" } : { dir: "auto" };
  return h(
    `div.match.${stance}`,
    h("p.tags", tag(stance, STANCES[stance])),
    h("blockquote", direction, marked(perspective, phrases)),
    h("p.origin", odds.join(" · ")),
  );
}

// The controls for a decision on the open claim.

import { button, field, h } from "../dom.js";
import { icon } from "../icons.js";
import { CLAIM_SCORE } from "../scores.js";
import { t } from "../wording.js";
import { downloadReview } from "./exporting.js";

export const STATUSES = { check: t("To check"), done: t("Done"), dismissed: t("Dismissed") };
const TYPING_MILLISECONDS = 500;

/** The same status again takes it back. */
export function toggleStatus(bench, status) {
  bench.decide(bench.current, { status: bench.decisionOn(bench.current).status === status ? null : status });
}

export function togglePromotion(bench) {
  bench.decide(bench.current, { promoted: !bench.decisionOn(bench.current).promoted });
}

export function decisionForm(bench) {
  const choice = (name, label, key, act) => button(`.choice.${name}`, act, icon(name), label, h("kbd", { "aria-hidden": true }, key));
  const statuses = {
    check: choice("check", t("To check"), "C", () => toggleStatus(bench, "check")),
    done: choice("done", t("Done"), "D", () => toggleStatus(bench, "done")),
    dismissed: choice("dismissed", t("Dismiss"), "X", () => toggleStatus(bench, "dismissed")),
  };
  const promote = choice("promoted", t("Promote to a claim"), "P", () => togglePromotion(bench));
  const typed = (name, more) => ({ name, dir: "auto", oninput: ({ target }) => bench.decide(bench.current, { [name]: target.value }, TYPING_MILLISECONDS), ...more });
  const texts = {
    note: h("textarea", typed("note", { rows: 1, maxlength: 10000, "aria-label": t("Note"), placeholder: t("Add a note") })),
    rating: h("input", typed("rating", { maxlength: 255, placeholder: t("In your newsroom’s words") })),
    url: h("input", typed("url", { type: "url", maxlength: 2000, dir: "ltr", placeholder: "https://" })),
  };
  const draft = button(".small", () => downloadReview(bench, bench.selected), icon("download"), t("ClaimReview draft"));
  const rated = h("bdi.tag.done");
  const review = h(
    "details.review",
    h("summary", t("Your rating"), rated),
    h("div.fields", field(t("Rating"), texts.rating), field(t("Address of your fact-check"), texts.url), draft),
  );

  function draw(fresh) {
    if (!bench.current) return;
    const decision = bench.decisionOn(bench.current);
    for (const [status, own] of Object.entries(statuses)) own.ariaPressed = decision.status === status;
    promote.ariaPressed = decision.promoted;
    promote.hidden = !decision.promoted && bench.current.score >= Math.max(CLAIM_SCORE, bench.filter.least);
    for (const [name, control] of Object.entries(texts)) {
      // An echo of earlier keystrokes must not move the cursor of the person who is typing.
      const typing = control === document.activeElement && document.hasFocus();
      if (fresh || !typing) control.value = decision[name];
    }
    rated.textContent = decision.rating;
    draft.disabled = !decision.rating.trim();
  }
  bench.on("selected", () => draw(true));
  bench.on("changed filter", () => draw(false));
  return h("div.decision", h("div.choices", { role: "group", "aria-label": t("Decision") }, Object.values(statuses), promote), texts.note, review);
}

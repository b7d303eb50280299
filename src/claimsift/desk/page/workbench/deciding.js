// Deciding on the open claim: its status, and who has it.

import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { complain } from "../notices.js";
import { CLAIM_SCORE } from "../scores.js";
import { session } from "../session.js";
import { t } from "../wording.js";
import { askWhose, seenOf } from "./conflicts.js";
import { save } from "./saving.js";

export const TYPED = ["rating", "url"];

/** `seen` is given for typed fields, which may have changed under the cursor. They go back to the drafts if refused. */
export function decide(bench, sentence, changes, seen) {
  const body = {
    ...changes,
    seen: {
      ...seenOf(bench.decisionOn(sentence), changes),
      ...seen,
      text: sentence.text,
      reworded: sentence.reworded,
    },
  };
  const typed = TYPED.filter((name) => name in changes);
  for (const name of typed) bench.drafts.keep(sentence, name, null);

  async function refused(failure) {
    bench.emit("changed", sentence);
    if (!failure.answer?.fields) return complain(failure);
    const now = seenOf(bench.decisionOn(sentence), changes);
    const choice = await askWhose(failure.answer, sentence, now, changes);
    if (choice === "mine") return decide(bench, sentence, changes, now);
    if (choice === "theirs") for (const name of typed) bench.drafts.keep(sentence, name, null);
    bench.emit("changed", sentence);
  }
  save({
    sentence,
    part: "decision",
    shown: "rating" in changes ? { ...changes, needs_review: false } : changes,
    send: (headers) => bench.request("PATCH", sentence, "/decision", { body, headers }),
    saved: (stored) => takeDecision(bench, sentence, stored),
    keep: () =>
      typed.forEach((name) =>
        bench.drafts.restore(sentence, name, { text: changes[name], seen: seen[name] }),
      ),
    refused,
  });
  bench.emit("changed", sentence);
}

/** The news of somebody's later change can overtake the desk's answer. */
export function takeDecision(bench, sentence, { decision }) {
  if (!(sentence.decision?.changed > decision?.changed)) sentence.decision = decision;
  bench.emit("changed", sentence);
}

/** The same value again takes it back. */
function toggle(bench, name, value, otherwise) {
  decide(bench, bench.current, {
    [name]: bench.decisionOn(bench.current)[name] === value ? otherwise : value,
  });
}

export const toggleStatus = (bench, status) => toggle(bench, "status", status, null);
export const togglePromotion = (bench) => toggle(bench, "promoted", true, false);
export const toggleMine = (bench) =>
  session.person && toggle(bench, "assigned", session.person, null);

export function choices(bench) {
  const choice = (name, label, key, act) =>
    button(`.choice.${name}`, act, icon(name), label, h("kbd", { "aria-hidden": true }, key));
  const statuses = {
    check: choice("check", t("To check"), "C", () => toggleStatus(bench, "check")),
    done: choice("done", t("Done"), "D", () => toggleStatus(bench, "done")),
    dismissed: choice("dismissed", t("Dismiss"), "X", () => toggleStatus(bench, "dismissed")),
  };
  const promote = choice("promoted", t("Promote to a claim"), "P", () => togglePromotion(bench));

  bench.on("selected touched filter", () => {
    if (!bench.current) return;
    const decision = bench.decisionOn(bench.current);
    for (const [status, own] of Object.entries(statuses))
      own.ariaPressed = decision.status === status;
    promote.ariaPressed = decision.promoted;
    promote.hidden =
      !decision.promoted && bench.current.score >= Math.max(CLAIM_SCORE, bench.filter.least);
  });
  return h(
    "div.choices",
    { role: "group", "aria-label": t("Decision") },
    Object.values(statuses),
    promote,
  );
}

export function assignment(bench) {
  const element = h("select", {
    name: "assigned",
    "aria-label": t("Assigned to"),
    onchange: () => decide(bench, bench.current, { assigned: element.value || null }),
  });
  let offered;
  bench.on("selected touched people", () => {
    if (!bench.current) return;
    const { assigned } = bench.decisionOn(bench.current);
    const names = [...new Set([...bench.people, assigned].filter(Boolean))];
    if (offered !== (offered = names.join("\n")))
      fill(
        element,
        h("option", { value: "" }, t("Unassigned")),
        names.map((value) => h("option", { value }, t("Assigned: {name}", { name: value }))),
      );
    Object.assign(element, { value: assigned ?? "", hidden: !names.length });
  });
  return element;
}

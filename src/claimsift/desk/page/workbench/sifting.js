// Which sentences the filter lets through, and in what order.

import { priorityOf } from "../scores.js";
import { inOrder } from "../subjects.js";
import { byScore, UNFILTERED } from "./bench.js";

const ORDERS = {
  score: byScore,
  subject: byScore,
  spoken: (a, b) => a.index - b.index,
  newest: (a, b) => b.index - a.index,
};
/** As a value of the filter by person. No name is blank. */
export const NOBODY = " ";

export const isNarrowed = ({ filter }) => Object.keys(UNFILTERED).some((key) => filter[key]);

/** A sentence that a person worked on, or that was checked before, is listed whatever the ranker made of it. */
export function isClaim(bench, sentence) {
  const { filter } = bench;
  const worth = sentence.standing?.raised_by ? priorityOf(sentence) : sentence.score;
  if (worth >= filter.least || sentence.found?.fact_checks.length) return true;
  const { promoted, status, rating, assigned, notes } = bench.decisionOn(sentence);
  if (status === "dismissed") return filter.status === status;
  return Boolean(
    promoted ||
      status ||
      rating ||
      assigned ||
      notes.length ||
      sentence.pins ||
      sentence.reworded ||
      sentence.reviews,
  );
}

export function isInView({ filter: { speaker, subject, mode, kind }, found }, sentence) {
  const asserts = sentence.standing?.asserts ?? [];
  return (
    (!speaker || sentence.speaker === speaker) &&
    (!found || found.has(sentence.id)) &&
    (!subject || subjectOf(sentence) === subject) &&
    (!(mode || kind) || asserts.some(([its, as]) => its === (mode || its) && as === (kind || as)))
  );
}

export const subjectOf = (sentence) => sentence.standing?.subject ?? null;

/** Whether a rating or a correction was given when it had other words. */
export const needsReview = (bench, sentence) =>
  Boolean(bench.decisionOn(sentence).needs_review || sentence.reviews);

function isDecidedAsAsked(bench, sentence) {
  const { status, person } = bench.filter;
  if (!status && !person) return true;
  const decision = bench.decisionOn(sentence);
  const others = { rated: decision.rating, review: needsReview(bench, sentence) };
  const hasStatus = others[status] ?? (!status || (decision.status ?? "undecided") === status);
  return hasStatus && (!person || (decision.assigned ?? NOBODY) === person);
}

/** A search for words also lists the sentences under the score, after the claims, as that is how a missed claim is found. */
export function listed(bench) {
  return bench.sentences
    .filter(
      (s) => (bench.found || isClaim(bench, s)) && isInView(bench, s) && isDecidedAsAsked(bench, s),
    )
    .sort(orderOf(bench));
}

function orderOf(bench) {
  const { order } = bench.filter;
  const best = order === "subject" ? bench.sentences.toSorted(byScore) : null;
  const subjects = best && inOrder(best.map(subjectOf), bench.followed);
  const group = (sentence) => subjects?.indexOf(subjectOf(sentence)) ?? 0;
  return (a, b) =>
    (bench.found && isClaim(bench, b) - isClaim(bench, a)) ||
    group(a) - group(b) ||
    ORDERS[order](a, b);
}

/** To the next or the previous claim, even if the selected sentence has just left the list. */
export function step(bench, direction) {
  const claims = listed(bench);
  const order = orderOf(bench);
  const beyond = (other) => order(other, bench.current) * direction > 0;
  const next = !bench.current
    ? claims[0]
    : direction > 0
      ? claims.find(beyond)
      : claims.findLast(beyond);
  if (next) bench.select(next);
}

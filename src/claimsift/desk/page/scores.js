// How a score looks. The shades are those of the HTML report.

import { h, joined, writtenIn } from "./dom.js";
import { decimal, t } from "./wording.js";

export const CLAIM_SCORE = 0.5;
export const SHADES = [0.25, 0.5, 0.75];

export const shade = (score) => `shade-${SHADES.filter((least) => score >= least).length}`;

export function meter(score) {
  const bar = h("span.meter", h(`span.${shade(score)}`, { style: { width: `${score * 100}%` } }));
  return h("span.score", { title: t("Check-worthiness, from 0 to 1") }, bar, decimal(score));
}

/** The score with the lift added to its log-odds, which is what orders a list. */
export function priorityOf({ score, standing }) {
  return standing?.lift ? score / (score + (1 - score) * Math.exp(-standing.lift)) : score;
}

export function raisedBy(check) {
  if (!check) return null;
  const origin = [check.speaker, check.publisher, check.date].filter(Boolean);
  return h(
    "span.raised",
    h("b", "↑ ", t("Ranked higher for being near a checked claim:")),
    " ",
    h("bdi", writtenIn(check), check.claim),
    origin.length > 0 && [" · ", joined(origin)],
  );
}

// How a score looks. The shades are those of the HTML report.

import { h } from "./dom.js";
import { decimal, t } from "./wording.js";

export const CLAIM_SCORE = 0.5;
export const SHADES = [0.25, 0.5, 0.75];

export const shade = (score) => `shade-${SHADES.filter((least) => score >= least).length}`;

export function meter(score) {
  const bar = h("span.meter", h(`span.${shade(score)}`, { style: { width: `${score * 100}%` } }));
  return h("span.score", { title: t("Check-worthiness, from 0 to 1") }, bar, decimal(score));
}

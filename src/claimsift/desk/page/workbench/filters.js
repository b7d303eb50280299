// The controls that narrow the list of claims.

import { batched, fill, h, select } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../wording.js";
import { STATUSES } from "./deciding.js";

export function filters(bench) {
  const sets = (key, label, read = String) => ({
    name: key,
    "aria-label": label,
    oninput: ({ target }) => bench.setFilter({ [key]: read(target.value) }),
  });
  const statuses = [["", t("Any status")], ["undecided", t("Undecided")], ...Object.entries(STATUSES)];
  const controls = {
    words: h("input", { type: "search", dir: "auto", placeholder: t("Find words"), ...sets("words", t("Find words")) }),
    speaker: h("select", sets("speaker", t("Speaker"))),
    status: select(statuses, "", sets("status", t("Status"))),
    least: h("input", { type: "range", min: 0, max: 0.95, step: 0.05, ...sets("least", t("Lowest score"), Number) }),
  };
  const least = h("output");

  function draw() {
    const speakers = [...new Set(bench.sentences.map(({ speaker }) => speaker).filter(Boolean))].sort();
    if (controls.speaker.length !== speakers.length + 1) {
      fill(controls.speaker, h("option", { value: "" }, t("All speakers")), speakers.map((value) => h("option", { value }, value)));
    }
    controls.speaker.hidden = !speakers.length;
    for (const [key, control] of Object.entries(controls)) {
      if (control.value !== String(bench.filter[key])) control.value = bench.filter[key];
    }
    least.value = bench.filter.least.toFixed(2);
  }
  bench.on("added filter", batched(draw));
  draw();
  return h(
    "div.filters",
    { role: "search" },
    h("span.searching", icon("search"), controls.words),
    controls.speaker,
    controls.status,
    h("label.least", t("Score from"), controls.least, least),
  );
}

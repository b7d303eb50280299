// What is wanted only now and then for the open claim, folded into one row.

import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../wording.js";
import { correctionPanel } from "./correcting.js";
import { logPanel } from "./log.js";
import { ratingPanel } from "./rating.js";

export function tools(bench) {
  const panels = { rated: ratingPanel(bench), edit: correctionPanel(bench), log: h("div") };
  const rated = h("span");
  const labels = { rated, edit: t("Edit"), log: t("Log") };
  const toggles = Object.entries(labels).map(([name, label]) =>
    Object.assign(
      button(".plain", () => show(name === shown ? null : name), icon(name), label),
      { name },
    ),
  );
  const history = h(
    "a.button.plain",
    { title: t("Who said it, and when") },
    icon("history"),
    t("History"),
  );
  let shown, logged;

  function show(wanted) {
    shown = wanted;
    for (const toggle of toggles) {
      toggle.ariaExpanded = toggle.name === shown;
      panels[toggle.name].hidden = toggle.name !== shown;
    }
    logged?.abort();
    logged = new AbortController();
    fill(panels.log, shown === "log" && logPanel(bench, bench.current, logged.signal));
  }

  bench.on("selected", () => show(null));
  bench.on("selected touched revised", () => {
    if (!bench.current) return;
    const { rating, needs_review } = bench.decisionOn(bench.current);
    rated.textContent =
      rating && !needs_review ? t("Rated {rating}", { rating }) : t("Your rating");
    history.href = `#/history/${bench.transcript.id}/${bench.current.index}`;
  });
  bench.on("rate", () => {
    show("rated");
    panels.rated.querySelector("input").focus();
  });
  show(null);
  return h("div.tools", h("div.toggles", toggles, history), Object.values(panels));
}

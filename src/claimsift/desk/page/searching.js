// A search box whose results follow the desk for as long as they are shown.

import { fill, form, h } from "./dom.js";
import { icon } from "./icons.js";
import { keptCurrent } from "./paging.js";
import { empty, failed, loading } from "./states.js";
import { t } from "./wording.js";

/**
 * `last` holds the `text` searched for and how many results to `skip`, so that they outlast the view.
 * `find(last)` asks the desk. `show(answer, go)` gives the results; `go(skip)` turns the page.
 */
export function searchBox({ label, placeholder, kinds, last, find, show }, signal) {
  const text = h("input", {
    type: "search",
    dir: "auto",
    required: true,
    maxlength: 2000,
    value: last.text,
    "aria-label": label,
    placeholder,
  });
  const results = h("div.results");

  function draw(answer) {
    const found = answer ? show(answer, go) : [];
    fill(results, answer && !found.length ? empty("search", t("Nothing was found")) : found);
  }
  function go(skip) {
    last.skip = skip;
    if (last.text) fill(results, loading(t("Searching…")));
    refresh().catch((failure) =>
      fill(
        results,
        failed(t("The search failed"), failure, () => go(skip)),
      ),
    );
  }
  function search() {
    last.text = text.value.trim();
    go(0);
  }
  const refresh = keptCurrent(kinds, () => last.text && find(last), draw, signal);
  text.oninput = () => text.value || search();
  go(last.skip);
  return h(
    "section.card.stack",
    form(".row", search, text, h("button", icon("search"), t("Search"))),
    results,
  );
}

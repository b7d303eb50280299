// The sources and earlier fact-checks that claims are searched against.

import { request } from "../api.js";
import { button, field, fill, form, h, joined } from "../dom.js";
import { icon } from "../icons.js";
import { factCheckParts, passageParts, tag } from "../matches.js";
import { ask, complain, notify } from "../notices.js";
import { empty, failed, loading } from "../states.js";
import { Uploads, dropZone, readingOptions } from "../uploads.js";
import { decimal, fileName, moment, number, t } from "../wording.js";
import { FREQUENCIES } from "../workbench/statistics.js";

const MATCH = 0.5;
const PROBLEMS_SHOWN = 5;

export async function library(signal) {
  const [totals, files, problems] = [h("dl.totals"), h("section.card.listing"), h("ul.warnings")];
  let sources;

  async function refresh() {
    ({ sources } = await request("GET", "/library", { signal }));
    const sum = (key) => sources.reduce((total, source) => total + source[key], 0);
    const counts = [[t("Files"), sources.length], [t("Passages"), sum("passages")], [t("Fact-checks"), sum("fact_checks")], [t("Series"), sum("series")]];
    fill(totals, counts.map(([label, count]) => h("div", h("dt", label), h("dd", number(count)))));
    fill(files, sources.length ? table(sources, remove) : empty("library", t("The library is empty"), t("Add reports, statistics and earlier fact-checks, and every claim is searched against them.")));
  }
  async function remove({ name, path }) {
    const warning = t("{name} will no longer be searched. The file itself is not touched.", { name });
    if (await ask(t("Remove this source?"), h("p", warning), t("Remove"))) {
      request("DELETE", "/library", { query: { path } }).then(refresh).catch(complain);
    }
  }
  async function add(chosen) {
    for (const file of chosen) {
      const warning = t("The library has an upload called {name} already. The new file will take its place.", { name: file.name });
      const taken = sources.some((source) => source.path === `uploaded/${file.name}`);
      if (!taken || (await ask(t("Replace this source?"), h("p", warning), t("Replace")))) uploads.add(file, options.values());
    }
  }
  const uploads = new Uploads("library", signal, ({ addition }) => {
    const { name, status, problems: found } = addition;
    notify(status === "unchanged" ? t("{name} is in the library already.", { name }) : t("{name} was added.", { name }));
    const rest = found.length - PROBLEMS_SHOWN;
    const lines = [...found.slice(0, PROBLEMS_SHOWN), rest > 0 && t("More problems in this file: {rest}", { rest })];
    problems.append(...lines.filter(Boolean).map((line) => h("li", icon("warning"), h("span", { dir: "auto" }, line))));
    refresh().catch(complain);
  });
  const options = readingOptions(field(t("Date said or published"), h("input", { type: "date", name: "date" })), field(t("What a table counts"), h("input", { name: "title", dir: "auto", maxlength: 255 })), field(t("Where its figures are from"), h("input", { name: "place", dir: "auto", maxlength: 255 })));
  await refresh();

  const hint = t("Any document, transcript or table of statistics. Fact-checks as ClaimReview, or a table with a “claim” column.");
  const element = h(
    "div.page",
    h("header.lead.split", h("div", h("h1", t("Library")), h("p", t("The sources and earlier fact-checks that every claim is searched against."))), totals),
    h("section.card.stack", dropZone(t("Drop files here, or choose some"), hint, add), options.element, uploads.element, problems),
    h("h2.section", t("Search")),
    searching(signal),
    h("h2.section", t("Files")),
    files,
  );
  return { element };
}

function table(sources, remove) {
  const rows = sources.map((source) => {
    const { name, title, date, added, passages, fact_checks, series, understood } = source;
    const action = button(".plain", () => remove(source), icon("remove"));
    action.setAttribute("aria-label", t("Remove {name}", { name: fileName(name) }));
    const about = joined([title, date, t("Added {when}", { when: moment(added) })]);
    const counts = [passages, fact_checks, series].map((count) => h("td.count", count ? number(count) : "–"));
    return h("tr", h("td", h("bdi.title", { title: name }, fileName(name)), h("p.quiet", about), series > 0 && understanding(understood)), counts, h("td.end", action));
  });
  const headings = h("tr", h("th", t("File")), h("th.count", t("Passages")), h("th.count", t("Fact-checks")), h("th.count", t("Series")), h("td"));
  return h("table", h("thead", headings), h("tbody", rows));
}

function understanding(measures) {
  const rows = measures.map(({ series, unit, scale, places, place, frequency, first, last }) => {
    const where = places > 1 ? t("Places: {places}", { places }) : place || t("No place given");
    return h("li", joined([series, unit, scale && `× ${number(scale)}`, where, FREQUENCIES[frequency], `${first}–${last}`]));
  });
  return h("details", { open: rows.length <= 3 }, h("summary.quiet", t("How it was read")), h("ul.understood", rows));
}

function searching(signal) {
  const text = h("input", { type: "search", dir: "auto", required: true, maxlength: 2000, "aria-label": t("Search the library"), placeholder: t("A claim, in English or Arabic") });
  const results = h("div.results");
  const submit = h("button", icon("search"), t("Search"));
  async function search() {
    submit.disabled = true;
    fill(results, loading(t("Searching…")));
    try {
      const { fact_checks, passages } = await request("GET", "/library/search", { query: { text: text.value, top: 8 }, signal });
      const hits = [...fact_checks, ...passages].sort((a, b) => b.relevance - a.relevance);
      fill(results, hits.length ? hits.map(hit) : empty("search", t("Nothing was found")));
    } catch (failure) {
      fill(results, failed(t("The search failed"), failure, search));
    }
    submit.disabled = false;
  }
  return h("section.card.stack", form(".row", search, text, submit), results);
}

function hit(found) {
  const relevance = decimal(found.relevance);
  const closeness = found.relevance >= MATCH ? tag("done", t("Match {relevance}", { relevance })) : h("span.tag.neutral", t("Weak {relevance}", { relevance }));
  return "claim" in found ? h("div.match.checked", factCheckParts(found, closeness)) : h("div.match.neutral", passageParts(found, [], closeness));
}

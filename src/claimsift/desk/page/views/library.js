// The sources and earlier fact-checks that claims are searched against.

import { request } from "../api.js";
import { field, fill, h, writtenIn } from "../dom.js";
import { settleName } from "../library/replacing.js";
import { sourceList } from "../library/sources.js";
import { factCheckParts, passageParts, tag } from "../matches.js";
import { complain, notify } from "../notices.js";
import { searchBox } from "../searching.js";
import { dropZone, readingOptions, textOption, Uploads } from "../uploads.js";
import { decimal, number, t } from "../wording.js";
import { seriesParts } from "../workbench/statistics.js";
import { byAddress, starters } from "./following.js";

const MATCH = 0.5;
const lastSearch = { text: "" };

export async function library(signal) {
  const totals = h("dl.totals");
  const unfinished = h("p.quiet");
  const list = sourceList(signal, ({ sources, passages, fact_checks, series, by_words_only }) => {
    const counts = [
      [t("Sources"), sources],
      [t("Passages"), passages],
      [t("Fact-checks"), fact_checks],
      [t("Series"), series],
    ];
    fill(
      totals,
      counts.map(([label, count]) => h("div", h("dt", label), h("dd", number(count)))),
    );
    fill(
      unfinished,
      by_words_only > 0 &&
        t("Still being indexed, and found only by their words until then: {count}", {
          count: by_words_only,
        }),
    );
  });
  await list.refresh();

  const element = h(
    "div.page",
    h(
      "header.lead.split",
      h(
        "div",
        h("h1", t("Library")),
        h("p", t("The sources and earlier fact-checks that every claim is searched against.")),
        unfinished,
      ),
      totals,
    ),
    h("div.beginning", starters(signal)),
    adding(signal, () => list.refresh().catch(complain)),
    h("h2.section", t("Search")),
    searching(signal),
    h("h2.section", t("Sources")),
    list.element,
  );
  return { element };
}

function adding(signal, changed) {
  function report({ addition: { name, status, problems } }) {
    const outcomes = {
      added: t("{name} was added.", { name }),
      updated: t("{name} was replaced.", { name }),
      unchanged: t("{name} is in the library already.", { name }),
    };
    if (problems.length)
      notify(`${outcomes[status]} ${t("See the warnings on its row.")}`, "warning");
    else notify(outcomes[status]);
    changed();
  }
  function add(files) {
    const given = options.take();
    for (const file of files) uploads.add(file, given);
  }
  const uploads = new Uploads("library", signal, report, settleName);
  const options = readingOptions(
    field(t("Date said or published"), h("input", { type: "date", name: "date" })),
    textOption(t("What a table counts"), "title"),
    textOption(t("Where its figures are from"), "place"),
    textOption(t("Claim column of fact-checks"), "claim_column"),
    textOption(t("Rating column"), "rating_column"),
  );
  const hint = t(
    "Any document, transcript or table of statistics. Fact-checks as ClaimReview, or a table with a “claim” column.",
  );
  return h(
    "section.card.stack",
    dropZone(t("Drop files here, or choose some"), hint, add),
    byAddress("library", (job) => uploads.adopt(job), options.take),
    options.element,
    uploads.element,
  );
}

function searching(signal) {
  const find = ({ text }) =>
    request("GET", "/library/search", { query: { text, top: 8, related: true }, signal });
  function show({ fact_checks, passages, articles, series }) {
    const hits = [...fact_checks, ...passages].sort((a, b) => b.relevance - a.relevance);
    const isMatch = ({ relevance }) => relevance >= MATCH;
    return [
      ...hits.filter(isMatch).map(hit),
      ...series.map((each) => h("div.match.neutral", seriesParts(each))),
      ...articles.map(article),
      ...hits.filter((each) => !isMatch(each)).map(hit),
    ];
  }
  return searchBox(
    {
      label: t("Search the library"),
      placeholder: t("A claim, in English or Arabic"),
      kinds: ["library"],
      last: lastSearch,
      find,
      show,
    },
    signal,
  );
}

function hit(found) {
  const relevance = decimal(found.relevance);
  const closeness =
    found.relevance >= MATCH
      ? tag("done", t("Match {relevance}", { relevance }))
      : h("span.tag.neutral", t("Weak {relevance}", { relevance }));
  return "claim" in found
    ? h("div.match.checked", factCheckParts(found, closeness))
    : h("div.match.neutral", passageParts(found, [], closeness));
}

/** Apart from the claim, since the rating is of the claim and not of this sentence. */
function article({ fact_check, sentence }) {
  return h(
    "div.match.checked",
    h("blockquote", writtenIn(fact_check), sentence),
    h(
      "div.within",
      h("p.quiet", t("From the article of a fact-check of this claim:")),
      factCheckParts(fact_check),
    ),
  );
}

// The list of the library's sources, a page at a time.

import { request } from "../api.js";
import { fill, h, joined } from "../dom.js";
import { icon } from "../icons.js";
import { safeLink } from "../matches.js";
import { explained, plainly } from "../messages.js";
import { ask, complain } from "../notices.js";
import { keptCurrent, lastPage, pager } from "../paging.js";
import { empty } from "../states.js";
import { fileName, moment, number, t } from "../wording.js";
import { understanding } from "./measures.js";

const PAGE = 50;
const OUR_CHECKS = "desk/fact-checks";
const PROBLEMS_SHOWN = 5;

/** `counted` is given the library's totals whenever they are known anew. */
export function sourceList(signal, counted) {
  const list = h("div");
  const words = h("input", {
    type: "search",
    dir: "auto",
    maxlength: 255,
    "aria-label": t("Find a source by its name or title"),
    placeholder: t("Find a source by its name or title"),
  });
  let skip = 0;

  async function page() {
    const answer = await request("GET", "/library", {
      query: { words: words.value, top: PAGE, skip, newest_first: true },
      signal,
    });
    if (answer.sources.length || !skip) return answer;
    skip = lastPage(answer.count, PAGE);
    return page();
  }
  function draw({ sources, count, totals }) {
    counted(totals);
    words.hidden = !totals.sources;
    const nothing = totals.sources
      ? empty("search", t("Nothing was found"))
      : empty(
          "library",
          t("The library is empty"),
          t(
            "Add reports, statistics and earlier fact-checks, and every claim is searched against them.",
          ),
        );
    fill(
      list,
      count ? table(sources, remove, () => go(skip)) : nothing,
      pager(count, skip, PAGE, go),
    );
  }
  function go(to) {
    skip = to;
    refresh().catch((failure) => signal.aborted || complain(failure));
  }
  async function remove({ name, path }) {
    const warning = t("{name} will no longer be searched. The file itself is not touched.", {
      name,
    });
    if (await ask(t("Remove this source?"), h("p", warning), t("Remove"))) {
      request("DELETE", "/library", { query: { path } }).then(() => go(skip), complain);
    }
  }
  const refresh = keptCurrent(["library"], page, draw, signal);
  words.oninput = () => go(0);
  return { element: h("section.card.listing", words, list), refresh };
}

function table(sources, remove, changed) {
  const labels = [t("Passages"), t("Fact-checks"), t("Series")];
  const rows = sources.map((source) => {
    const {
      name,
      title,
      date,
      added,
      url,
      fetched,
      passages,
      fact_checks,
      series,
      outdated,
      coded_problems: problems,
    } = source;
    const isOurs = source.path === OUR_CHECKS;
    const called = isOurs ? t("Our fact-checks") : url ? title || name : fileName(name);
    const action =
      !isOurs &&
      h(
        "button.plain",
        { onclick: () => remove(source), "aria-label": t("Remove {name}", { name: called }) },
        icon("remove"),
      );
    const when = fetched
      ? t("Fetched {when}", { when: moment(fetched) })
      : t("Added {when}", { when: moment(added) });
    const about = joined([title !== called && title, date, url && safeLink(url, url), when]);
    const counts = [passages, fact_checks, series].map((count, at) =>
      h("td.count", { "data-label": count ? labels[at] : null }, count ? number(count) : "–"),
    );
    return h(
      "tr",
      h(
        "td",
        h("bdi.title", { title: name }, called),
        h("p.quiet", about),
        series > 0 && understanding(source, changed),
        warnings(problems, outdated),
      ),
      counts,
      h("td.end", action),
    );
  });
  return h(
    "table",
    h(
      "thead",
      h(
        "tr",
        h("th", t("Source")),
        labels.map((label) => h("th.count", label)),
        h("td"),
      ),
    ),
    h("tbody", rows),
  );
}

function warnings(problems, outdated) {
  const rest = problems.length - PROBLEMS_SHOWN;
  const lines = problems
    .slice(0, PROBLEMS_SHOWN)
    .map((line) => explained(plainly(line, t("Part of it may not have been read."))));
  if (outdated)
    lines.unshift(
      t(
        "An earlier version read this table, and may have lost rows, scales or forecast flags. Add the file again.",
      ),
    );
  if (rest > 0) lines.push(t("More problems in this file: {rest}", { rest }));
  return (
    lines.length > 0 &&
    h(
      "ul.warnings",
      lines.map((line) => h("li", icon("warning"), line)),
    )
  );
}

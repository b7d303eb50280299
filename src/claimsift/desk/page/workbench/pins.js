// Evidence that people add to a claim by hand.

import { request } from "../api.js";
import { button, field, fill, form, h, joined } from "../dom.js";
import { icon } from "../icons.js";
import { factCheckParts, passageParts, safeLink, tag } from "../matches.js";
import { explained } from "../messages.js";
import { complain, openDialog } from "../notices.js";
import { searchBox } from "../searching.js";
import { moment, t } from "../wording.js";
import { randomKey, save } from "./saving.js";
import { seriesParts } from "./statistics.js";

const STATES = { changed: t("Its source no longer says this"), gone: t("Its source was removed") };
const HITS = 4;

/** `what` is one of {passage}, {fact_check}, {series} and {link}. */
async function pin(bench, sentence, what, key) {
  await bench.request("PUT", sentence, `/pins/${key}`, { body: what });
  bench.emit("evidence", sentence);
}

export function pinButton(bench, sentence, what) {
  const key = randomKey();
  const problem = h("span.problem", { role: "alert" });
  const own = button(
    ".small",
    async () => {
      if (own.ariaDisabled) return;
      fill(problem);
      try {
        await pin(bench, sentence, what, key);
        fill(Object.assign(own, { ariaDisabled: true }), icon("done"), t("Pinned"));
      } catch (failure) {
        fill(problem, explained(failure));
      }
    },
    icon("pin"),
    t("Pin"),
  );
  return h("div.correcting", own, problem);
}

export function pinCard(
  bench,
  sentence,
  { key, state, note, by, added, passage, fact_check, series, link },
) {
  const send = (headers) => bench.request("DELETE", sentence, `/pins/${key}`, { headers });
  const unpin = () =>
    save({ send, saved: () => bench.emit("evidence", sentence), refused: complain });
  return h(
    "div.match.pinned",
    { tabindex: -1, "data-key": key },
    state !== "current" && h("p.tags", tag("warning", STATES[state])),
    passage && passageParts(passage, []),
    fact_check && factCheckParts(fact_check),
    series && seriesParts(series),
    link && [
      h("p", h("bdi", safeLink(link.url, link.title || link.url))),
      link.title && h("p.origin", h("bdi", URL.parse(link.url)?.host)),
    ],
    note && h("p", { dir: "auto" }, note),
    h(
      "div.correcting",
      h("span.quiet", joined([by, moment(added)])),
      button(".small.reject", unpin, icon("dismissed"), t("Unpin")),
    ),
  );
}

export function askForEvidence(bench, sentence) {
  const open = new AbortController();
  const find = ({ text }) =>
    request("GET", "/library/search", {
      query: { text, top: HITS, related: true },
      signal: open.signal,
    });

  function show({ fact_checks, passages, series }) {
    const card = (parts, what) => h("div.match.neutral", parts, pinButton(bench, sentence, what));
    const sections = [
      [t("Passages"), passages.map((passage) => card(passageParts(passage, []), { passage }))],
      [
        t("Fact-checks"),
        fact_checks.map((fact_check) => card(factCheckParts(fact_check), { fact_check })),
      ],
      [t("Series"), series.map((each) => card(seriesParts(each), { series: each.key }))],
    ];
    return sections
      .filter(([, cards]) => cards.length)
      .map(([heading, cards]) => h("section.group.neutral", h("h3", heading), cards));
  }
  const last = { text: (sentence.reworded ?? sentence.text).slice(0, 2000), skip: 0 };
  const search = searchBox(
    { label: t("Search the library"), kinds: ["library"], last, find, show },
    open.signal,
  );
  search.firstChild.after(linkForm(bench, sentence, () => dialog.close()));
  const dialog = openDialog(t("Add evidence"), search);
  dialog.classList.add("wide", "searching-library");
  // A search field would take Escape for itself.
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      event.stopPropagation();
      dialog.close();
    }
  });
  dialog.addEventListener("close", () => open.abort());
}

function linkForm(bench, sentence, done) {
  const url = h("input", {
    type: "url",
    dir: "ltr",
    required: true,
    maxlength: 2000,
    placeholder: "https://",
  });
  const title = h("input", { dir: "auto", maxlength: 255 });
  const problem = h("p.problem", { role: "alert" });
  const submit = () =>
    pin(
      bench,
      sentence,
      { link: { url: url.value, title: title.value || null } },
      randomKey(),
    ).then(done, (failure) => fill(problem, explained(failure)));
  const fields = h("div.fields", field(t("Address"), url), field(t("Title (optional)"), title));
  return h(
    "details",
    h("summary", t("Pin a link instead")),
    form(
      ".stack",
      submit,
      fields,
      problem,
      h("div.actions", h("button", icon("pin"), t("Pin the link"))),
    ),
  );
}

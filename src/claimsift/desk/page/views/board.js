// The claims that the team is working on, across all transcripts, and a search of all that was said.

import { request } from "../api.js";
import { fill, h, joined, select, writtenIn } from "../dom.js";
import { icon } from "../icons.js";
import { tag, withMarks } from "../matches.js";
import { complain } from "../notices.js";
import { keptCurrent, lastPage, pager } from "../paging.js";
import { searchBox } from "../searching.js";
import { session } from "../session.js";
import { clock, number, t } from "../wording.js";

const PAGE = 30;
const COLUMNS = {
  to_check: [
    t("To check"),
    "check",
    t("Claims marked “To check” that nobody has taken appear here."),
  ],
  assigned: [t("Assigned"), "person", t("Claims that somebody is working on appear here.")],
  done: [t("Done"), "done", t("Claims marked “Done” appear here.")],
};
const CHANGES = ["decision", "evidence", "revised", "deleted", "library", "people"];

// Kept here, so that they are as they were on coming back from a claim.
const lastSearch = { text: "" };
const chosen = { person: "", column: "to_check", skips: {} };

export async function board(signal) {
  const [whose, tabs, columns] = [h("div.row"), h("div.column-tabs"), h("div.columns")];
  const part = (query) =>
    request("GET", "/board", { query: { person: chosen.person, top: PAGE, ...query }, signal });

  async function load() {
    const { last_event, ...whole } = await part();
    for (const column of Object.keys(COLUMNS)) {
      const skip = (chosen.skips[column] = Math.min(
        chosen.skips[column] ?? 0,
        lastPage(whole[column].count, PAGE),
      ));
      if (skip) whole[column] = (await part({ column, skip }))[column];
    }
    return whole;
  }
  function change(changes) {
    Object.assign(chosen, changes);
    refresh().catch(complain);
  }
  function draw(whole) {
    const focused = document.activeElement.dataset.control;
    fill(
      whose,
      people(whole.people, (person) =>
        change({ person, skips: {}, column: person ? "assigned" : "to_check" }),
      ),
    );
    fill(
      tabs,
      Object.entries(COLUMNS).map(([column, [label]]) =>
        h(
          "button",
          {
            "data-control": column,
            "aria-pressed": column === chosen.column,
            onclick: () => change({ column }),
          },
          label,
          h("span.badge", number(whole[column].count)),
        ),
      ),
    );
    fill(
      columns,
      Object.keys(COLUMNS).map((name) =>
        column(name, whole[name], (skip) => change({ skips: { ...chosen.skips, [name]: skip } })),
      ),
    );
    if (focused)
      element.querySelector(`[data-control="${focused}"]`)?.focus({ preventScroll: true });
  }
  const element = h(
    "div.page.board",
    h(
      "header.lead.split",
      h(
        "div",
        h("h1", t("Board")),
        h("p", t("What is to be checked, who has it and what is done, from every transcript.")),
      ),
      whose,
    ),
    h("h2.section", t("Search all that was said")),
    searching(signal),
    tabs,
    columns,
  );
  const refresh = keptCurrent(CHANGES, load, draw, signal);
  await refresh();
  return { element };
}

function people(everybody, choose) {
  const { person } = session;
  const mine =
    person &&
    h(
      "button",
      {
        "data-control": "mine",
        "aria-pressed": chosen.person === person,
        onclick: () => choose(chosen.person === person ? "" : person),
      },
      icon("person"),
      t("Mine"),
    );
  const names = new Set([...everybody.map(({ name }) => name), chosen.person].filter(Boolean));
  const options = [["", t("Everybody")], ...[...names].map((name) => [name, name])];
  return [
    mine,
    names.size > 0 &&
      select(options, chosen.person, {
        "data-control": "person",
        "aria-label": t("Assigned to"),
        onchange: ({ target }) => choose(target.value),
      }),
  ];
}

function column(name, { count, claims }, go) {
  const [label, symbol, meaning] = COLUMNS[name];
  return h(
    "section.column",
    { "data-column": name, "data-chosen": name === chosen.column },
    h("h2", icon(symbol), label, h("span.badge", number(count))),
    count ? claims.map(card) : h("p.quiet", meaning),
    pager(count, chosen.skips[name], PAGE, go),
  );
}

function searching(signal) {
  const find = ({ text, skip }) =>
    request("GET", "/said", { query: { text, skip, top: PAGE }, signal });
  const show = ({ count, sentences }, go) =>
    count
      ? [
          h("p.quiet", { role: "status" }, t("Sentences: {sentences}", { sentences: count })),
          sentences.map(card),
          pager(count, lastSearch.skip, PAGE, go),
        ]
      : [];
  return searchBox(
    {
      label: t("Search all that was said"),
      placeholder: t("Words, or “a whole phrase”"),
      kinds: [...CHANGES, "transcript"],
      last: lastSearch,
      find,
      show,
    },
    signal,
  );
}

function card({ sentence, title, date, words, checked_before }) {
  const { transcript, index, id, speaker, start, text, reworded, decision } = sentence;
  return h(
    "a.entry",
    { href: `#/transcripts/${transcript}/${index}`, "data-control": `${transcript}/${id}` },
    h("blockquote", writtenIn(sentence), withMarks(text, words)),
    reworded && h("p.quiet", t("Checked as: {words}", { words: reworded })),
    h(
      "p.tags",
      decision?.assigned && h("span.tag.check", icon("person"), h("bdi", decision.assigned)),
      decision?.status === "done" &&
        !decision.assigned &&
        decision.by &&
        tag("done", t("Done by {name}", { name: decision.by })),
      decision?.needs_review
        ? tag("warning", t("Needs review"))
        : decision?.rating &&
            h("span.tag.neutral", t("Our rating: {rating}", { rating: decision.rating })),
      decision?.notes.length > 0 &&
        h("span.tag.neutral", icon("note"), t("Notes: {count}", { count: decision.notes.length })),
      checked_before && tag("checked", t("Checked before")),
    ),
    h("p.origin", joined([speaker, title, date, clock(start)])),
  );
}

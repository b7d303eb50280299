// Who did what and when, and taking it back.

import { request } from "../api.js";
import { button, fill, h, joined } from "../dom.js";
import { icon } from "../icons.js";
import { explained } from "../messages.js";
import { complain, notify, openDialog } from "../notices.js";
import { moment, t } from "../wording.js";
import { fieldName, valueName } from "./fields.js";
import { allSaved, save } from "./saving.js";

const ENTRIES_AT_ONCE = 30;
const SETTLE_MILLISECONDS = 300;

const recut = ({ before, after }) =>
  after.texts.length > before.texts.length ? t("Split a sentence") : t("Joined two sentences");
/** Any other kind is told by its fields. */
const KINDS = {
  note: ({ after }) => (after.text ? t("Wrote a note") : t("Removed a note")),
  text: () => t("Fixed the words"),
  wording: ({ after }) =>
    after.reworded ? t("Reworded the claim") : t("Went back to the spoken words"),
  series: ({ after }) =>
    after.series ? t("Chose a series") : t("Took back the choice of a series"),
  reading: ({ after }) =>
    after.parts ? t("Corrected how it was read") : t("Went back to the model’s reading"),
  pin: ({ after }) => (after.kind ? t("Pinned evidence") : t("Unpinned evidence")),
  join: recut,
  split: recut,
};

function described(entry) {
  const { kind, before, after, subject } = entry;
  const changes = Object.keys(after)
    .filter(fieldName)
    .map((name) => {
      const values = {
        field: fieldName(name),
        now: valueName(name, after[name]),
        before: valueName(name, before[name]),
      };
      return after[name] === before[name]
        ? t("{field}: {now} (for the new words)", values)
        : t("{field}: {now} (was: {before})", values);
    });
  return {
    what: KINDS[kind]?.(entry) ?? changes.join(" · "),
    words: subject ?? after.text ?? after.reworded ?? after.texts?.join(" | ") ?? before.text,
  };
}

const entriesOf = async (bench, query, signal) =>
  (await request("GET", "/log", { query: { transcript: bench.transcript.id, ...query }, signal }))
    .entries;

/** `then(refused)` follows. */
function undo(entry, then) {
  const saved = () => {
    notify(t("Undone: {what}", { what: described(entry).what }));
    then(false);
  };
  const refused = (failure) => {
    complain(failure);
    then(true);
  };
  save({
    send: (headers) => request("POST", `/log/${entry.id}/undo`, { headers }),
    saved,
    refused,
  });
}

/** Those that somebody's later change stands in the way of, which the next press goes past. */
const passedOver = new Set();
let undoing = Promise.resolve();

/** Each press waits for the one before, or both would find the same change. */
export function undoMyLast(bench) {
  async function step() {
    await allSaved();
    const mine = await entriesOf(bench, { mine: true, limit: 200 });
    const last = mine.find(({ id, undone, undoes }) => !undone && !undoes && !passedOver.has(id));
    if (!last) return notify(t("You have nothing to undo here."), "warning");
    if (await new Promise((resolve) => undo(last, resolve))) passedOver.add(last.id);
  }
  undoing = undoing.then(step).catch(complain);
}

/** Of one sentence, or without one of the whole transcript. It stays current until `signal` aborts. */
export function logPanel(bench, sentence, signal) {
  const element = h("div.log", { tabindex: -1 }, h("span.spinner"));
  let [wanted, turn] = [ENTRIES_AT_ONCE, 0];
  let timer, drawn;

  async function load() {
    const [own, entries] = [++turn, []];
    try {
      for (
        let page;
        entries.length < wanted && (!page || page.length === ENTRIES_AT_ONCE);
        entries.push(...page)
      ) {
        page = await entriesOf(
          bench,
          { index: sentence?.index, limit: ENTRIES_AT_ONCE, before: entries.at(-1)?.id },
          signal,
        );
      }
    } catch (failure) {
      drawn = null;
      return signal.aborted || fill(element, h("p.problem", explained(failure)));
    }
    if (own !== turn || drawn === (drawn = JSON.stringify(entries))) return;
    if (element.contains(document.activeElement)) element.focus();
    const more =
      entries.length === wanted &&
      button(
        ".small",
        () => {
          wanted += ENTRIES_AT_ONCE;
          load();
        },
        t("Show more"),
      );
    fill(
      element,
      entries.length
        ? h("ol", entries.map(line))
        : h("p.quiet", t("Nothing has been changed yet.")),
      more,
    );
  }

  function line(entry) {
    const { by, at, index, undone, undoes } = entry;
    const { what, words } = described(entry);
    const about = words ?? (!sentence && bench.sentences[index]?.text);
    return h(
      "li",
      h(
        "p.quiet",
        joined([by && h("span.who", by), moment(at), undoes && t("Undo"), undone && t("Undone")]),
      ),
      h(undone ? "p.undone" : "p", what),
      about && h("p.words.quiet", { dir: "auto" }, about),
      !undone && button(".small", () => undo(entry, load), icon("undo"), t("Undo")),
    );
  }

  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(load, SETTLE_MILLISECONDS);
  };
  bench.on("changed evidence", (changed) => changed === (sentence ?? changed) && soon(), signal);
  bench.on("transcript", soon, signal);
  signal.addEventListener("abort", () => clearTimeout(timer));
  load();
  return element;
}

export function openLog(bench) {
  const open = new AbortController();
  openDialog(t("Log"), logPanel(bench, null, open.signal)).addEventListener("close", () =>
    open.abort(),
  );
}

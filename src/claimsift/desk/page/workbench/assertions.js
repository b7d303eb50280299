// How the open claim was read, and correcting a part of that.

import { button, field, h, select, writtenIn } from "../dom.js";
import { icon } from "../icons.js";
import { complain } from "../notices.js";
import { t } from "../wording.js";
import { askAndSend } from "./asking.js";

export const MODES = {
  stated: t("Stated"),
  promised: t("Promised or forecast"),
  reported: t("Reported from others"),
  denied: t("Denied"),
  asked: t("Asked"),
};
export const KINDS = {
  level: t("a level"),
  change: t("a change"),
  record: t("a record"),
  comparison: t("a comparison"),
  rank: t("a rank"),
  average: t("an average"),
  total: t("a total"),
  streak: t("a streak"),
  other: t("no quantity"),
};
const DIRECTIONS = { up: t("up"), down: t("down") };
const PARTS = {
  actor: t("Who"),
  predicate: t("Did"),
  measure: t("What"),
  group: t("Only"),
  figure: t("Figure"),
  baseline: t("From"),
  place: t("Where"),
  period: t("When"),
  since: t("Since"),
  against: t("Against"),
};

const kindOf = ({ kind, flags }) => (flags.includes("rank") ? "rank" : kind);

function period(time) {
  if (!time) return null;
  const note = ["undated", "unknown"].includes(time.kind) ? t("dates unknown") : time.dates;
  return note && !time.text.includes(note) ? [time.text, " (", h("bdi", note), ")"] : time.text;
}

function described(assertion) {
  const { parts, mode, kind, direction } = assertion;
  const values = {
    ...parts,
    actor: assertion.actor,
    predicate: kind === "other" && parts.predicate,
    figure: assertion.figure?.text ?? parts.figure,
    place: assertion.place?.name,
    period: period(assertion.period),
    since: period(assertion.since),
    against: assertion.against?.name,
  };
  const what = kind !== "other" && [KINDS[kindOf({ ...parts, kind })], DIRECTIONS[direction]];
  return [
    h("div.mode", h("dt", MODES[mode]), what && h("dd", what.filter(Boolean).join(" · "))),
    Object.entries(PARTS).map(
      ([name, label]) => values[name] && h("div", h("dt", label), h("dd", h("bdi", values[name]))),
    ),
  ];
}

export function reading(bench, sentence, { assertions, reread }) {
  const seen = assertions.map(({ parts }) => parts);
  const changed = () => bench.emit("evidence", sentence);
  const send = (parts, headers) =>
    bench.request("PUT", sentence, "/assertions", { body: { parts, seen }, headers }).then(changed);
  const correct = (at) => () =>
    askForParts(sentence, seen[at], (parts, headers) =>
      send(seen.toSpliced(at, 1, parts), headers),
    );
  const iconButton = (label, symbol, act) =>
    Object.assign(button(".plain", act, icon(symbol)), { ariaLabel: label, title: label });
  return h(
    "section.reading",
    { "aria-label": t("How it was read") },
    h(
      "p.footnote",
      h("b", t("How it was read")),
      reread && h("span.tag.done", icon("edit"), t("Corrected by hand")),
      reread &&
        button(
          ".small",
          () => bench.request("DELETE", sentence, "/assertions").then(changed, complain),
          t("Undo my reading"),
        ),
      button(".small", correct(seen.length), t("Add an assertion")),
    ),
    assertions.map((assertion, at) =>
      h(
        "div.assertion",
        h("dl", described(assertion)),
        iconButton(t("Correct this reading"), "edit", correct(at)),
        iconButton(t("Remove this assertion"), "dismissed", () =>
          send(seen.toSpliced(at, 1)).catch(complain),
        ),
      ),
    ),
    !assertions.length && h("p.quiet", t("No assertion was found in it.")),
  );
}

function askForParts(sentence, old, send) {
  const parts = old ?? { mode: "stated", kind: "level", flags: [] };
  const mode = select(Object.entries(MODES), parts.mode);
  const kind = select(Object.entries(KINDS), kindOf(parts));
  const direction = select([["", t("None")], ...Object.entries(DIRECTIONS)], parts.direction ?? "");
  const inputs = Object.keys(PARTS).map((name) =>
    h("input", { name, dir: "auto", maxlength: 1000, value: parts[name] }),
  );
  const content = [
    h("blockquote.serif", writtenIn(sentence), sentence.reworded ?? sentence.text),
    h(
      "div.fields",
      field(t("Mode"), mode),
      field(t("Kind"), kind),
      field(t("Direction"), direction),
    ),
    h(
      "div.fields",
      inputs.map((input) => field(PARTS[input.name], input)),
    ),
    h(
      "p.quiet",
      t("Use the sentence’s own words where it has them. A time may be one such as March 2021."),
    ),
  ];
  askAndSend(t("Correct how it was read"), content, t("Save"), (headers) => {
    const ranks = kind.value === "rank";
    const flags = [...parts.flags.filter((flag) => flag !== "rank"), ...(ranks ? ["rank"] : [])];
    const corrected = {
      ...parts,
      ...Object.fromEntries(inputs.map(({ name, value }) => [name, value])),
      mode: mode.value,
      kind: ranks ? "comparison" : kind.value,
      direction: direction.value || null,
      flags,
    };
    return send(corrected, headers);
  });
}

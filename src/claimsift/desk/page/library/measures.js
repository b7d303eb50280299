// How each measure of a table was read, and correcting it.

import { request } from "../api.js";
import { button, field, fill, h, joined, select } from "../dom.js";
import { icon } from "../icons.js";
import { complain } from "../notices.js";
import { number, t } from "../wording.js";
import { askAndSend } from "../workbench/asking.js";
import { FREQUENCIES } from "../workbench/statistics.js";

const OPEN_UP_TO = 3;
const KINDS = { stock: t("stock"), flow: t("flow"), rate: t("rate"), index: t("index") };
const KIND_CHOICES = [
  ["stock", t("Stock: an amount at one time, such as debt")],
  ["flow", t("Flow: its periods add up, such as exports")],
  ["rate", t("Rate: a share, a price, or a flow at an annual rate")],
  ["index", t("Index")],
];
const SCALES = [
  ["1", t("As they stand")],
  ["1000", t("Thousands")],
  ["1000000", t("Millions")],
  ["1000000000", t("Billions")],
];

/** By a source's path. The list is drawn again after each correction, and stays as it was. */
const opened = new Map();
const shownWhole = new Set();

export function understanding(source, changed) {
  const { path, understood, measures } = source;
  const list = h("ul.understood");
  const draw = (shown) =>
    fill(
      list,
      shown.map((measure) => line(source, measure, changed)),
    );
  async function showAll() {
    draw((await request("GET", "/library/measures", { query: { path } })).measures);
    shownWhole.add(path);
    more.remove();
  }
  const all = t("Show all measures: {count}", { count: measures });
  const more = button(".small", () => showAll().catch(complain), all);
  draw(understood);
  const isCut = measures > understood.at(-1).number;
  if (isCut && shownWhole.has(path)) showAll().catch(complain);
  const open = opened.get(path) ?? understood.length <= OPEN_UP_TO;
  const ontoggle = ({ target }) => opened.set(path, target.open);
  const summary = h("summary.quiet", t("How it was read"));
  return h("details", { open, ontoggle }, summary, list, isCut && more);
}

function line(source, measure, changed) {
  const { series, unit, scale, kind, places, place, frequency, first, last } = measure;
  const parts = [
    series,
    KINDS[kind] ?? t("kind unknown"),
    unit,
    scale > 1 && `× ${number(scale)}`,
    places > 1 ? t("Places: {places}", { places }) : place || t("No place given"),
    FREQUENCIES[frequency],
    `${first}–${last}`,
    measure.projected_from && t("projections from {period}", { period: measure.projected_from }),
  ];
  const correct = button(".small", () => askForCorrection(source, measure, changed), t("Change"));
  correct.ariaLabel = t("Change {series}", { series });
  const query = { path: source.path, number: measure.number };
  const undo = () => request("DELETE", "/library/measures", { query }).then(changed, complain);
  const corrected = measure.correction && [
    h("span.tag.done", icon("edit"), t("Corrected")),
    button(".small.reject", undo, t("Undo the correction")),
  ];
  return h("li", h("span", joined(parts)), correct, corrected);
}

function askForCorrection({ path, measures }, measure, changed) {
  const choice = (known, value) => {
    const own = !known.some(([each]) => each === value) && [value, value || t("Not given")];
    return select([own, ...known].filter(Boolean), value);
  };
  const inputs = {
    kind: choice(KIND_CHOICES, measure.kind ?? ""),
    scale: choice(SCALES, String(measure.scale ?? "")),
    unit: h("input", { dir: "auto", maxlength: 255, value: measure.unit }),
    projected_from: h("input", { dir: "ltr", maxlength: 20, value: measure.projected_from }),
  };
  const before = Object.fromEntries(Object.entries(inputs).map(([key, { value }]) => [key, value]));
  const everyOne = h("input", { type: "checkbox" });
  const content = [
    h("p", h("bdi", measure.series)),
    field(t("What it is"), inputs.kind),
    h("div.fields", field(t("Its cells are"), inputs.scale), field(t("Unit"), inputs.unit)),
    field(t("First period that is a projection"), inputs.projected_from),
    h("p.quiet", t("Write a period as 2024, 2023/24, 2024-Q3 or 2024-07.")),
    measures > 1 && h("label.row", everyOne, t("Make these changes to every measure of the table")),
  ];
  askAndSend(t("Correct a measure"), content, t("Save"), async () => {
    const blanks = { unit: "number", projected_from: "none" };
    const edits = Object.entries(inputs).filter(([key, { value }]) => value !== before[key]);
    const body = Object.fromEntries(
      edits.map(([key, { value }]) => [key, value.trim() || blanks[key]]),
    );
    const query = everyOne.checked ? { path } : { path, number: measure.number };
    await request("PATCH", "/library/measures", { query, body });
    changed();
  });
}

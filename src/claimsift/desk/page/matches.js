// How a fact-check, a passage and a stance look, wherever they are shown.

import { h, joined, writtenIn } from "./dom.js";
import { icon } from "./icons.js";
import { clock, fileName, literally, t } from "./wording.js";

export const STANCES = { supports: t("Supports"), opposes: t("Opposes"), neutral: t("Neutral") };
export const SAYS = {
  supports: t("Says the same"),
  opposes: t("Says otherwise"),
  neutral: t("Says neither"),
};
const DIFFERENCES = {
  figures: t("Figures differ"),
  dates: t("Dates differ"),
  negation: t("One is negated"),
  direction: t("Directions differ"),
  places: t("Places differ"),
  measures: t("Measures differ"),
  groups: t("Groups differ"),
  names: t("Names differ"),
  mode: t("Not said as a fact in both"),
};

export const tag = (kind, label) => h(`span.tag.${kind}`, icon(kind), label);

/** The desk counts characters as code points, where JavaScript's strings count halves of some. */
export function marked(text, phrases = []) {
  const characters = [...text];
  const parts = [];
  let position = 0;
  for (const { start, end, weight } of phrases) {
    const title = t("Moved the stance by {weight}", { weight: weight.toFixed(2) });
    parts.push(
      characters.slice(position, start).join(""),
      h("mark", { title }, characters.slice(start, end).join("")),
    );
    position = end;
  }
  return [...parts, characters.slice(position).join("")];
}

export const flags = (match) =>
  match.differences.map((difference) => tag("warning", DIFFERENCES[difference]));

const reasonOf = ({ reason }) => reason && h("p.reason", { dir: "auto" }, reason);

/** Null for any other scheme than the web's, such as javascript:, which is never followed. */
export function safeLink(url, label) {
  return /^https?:\/\//i.test(url ?? "")
    ? h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, label)
    : null;
}

/** A file's name, or a link that names the site for what was fetched. */
export const sourceOf = ({ source, url }) =>
  safeLink(url, URL.parse(url)?.host ?? url) ?? fileName(source);

export function placeOf(item) {
  const page = item.page && t("page {page}", { page: String(item.page) });
  return joined([item.title, sourceOf(item), item.date, page, item.speaker, clock(item.start)]);
}

export function factCheckParts(check, ...tags) {
  const link =
    safeLink(check.url, check.title || t("Read the fact-check")) ??
    [check.title, check.url].filter(Boolean).join(" ");
  // Anybody can put any publisher's name in a feed.
  const site = URL.parse(check.url)?.hostname.replace(/^www\./, "");
  return [
    h("blockquote", writtenIn(check), check.claim),
    h(
      "p.tags",
      check.rating &&
        h("span.tag.checked", t("Publisher’s rating: {rating}", { rating: check.rating })),
      check.later && tag("warning", t("Published later")),
      tags,
      flags(check),
    ),
    reasonOf(check),
    h(
      "p.origin",
      joined([
        check.speaker,
        check.publisher || fileName(check.source),
        site !== check.publisher && site,
        check.date,
        link,
      ]),
    ),
  ];
}

export function passageParts(passage, phrases, ...tags) {
  return [
    h("blockquote", writtenIn(passage), marked(passage.text, phrases)),
    h("p.tags", tags, flags(passage)),
    reasonOf(passage),
    h("p.origin", placeOf(passage)),
  ];
}

/** Marks the words that a search found. */
export function withMarks(text, words) {
  if (!words?.length) return text;
  const any = words
    .toSorted((a, b) => b.length - a.length)
    .map(literally)
    .join("|");
  return text
    .split(new RegExp(`(?<![\\p{L}\\p{N}])(${any})(?![\\p{L}\\p{N}])`, "u"))
    .map((part, at) => (at % 2 ? h("mark", part) : part));
}

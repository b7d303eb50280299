// How a sentence from any transcript looks, with who said it and where, and the rating beside it.

import { h, joined, writtenIn } from "./dom.js";
import { factCheckParts, flags, SAYS, safeLink, tag } from "./matches.js";
import { clock, t } from "./wording.js";

const FURTHER = {
  wording: t("Some words differ"),
  context: t("May mean somebody or something else"),
};
const STATUSES = { check: t("To check"), done: t("Done"), dismissed: t("Dismissed") };

export const placeOfSaying = ({ transcript, index }) => `${transcript}/${index}`;
export const statusTag = ({ status }) => status && tag(status, STATUSES[status]);

const differing = (differences) =>
  differences.map((each) =>
    FURTHER[each] ? tag("warning", FURTHER[each]) : flags({ differences: [each] }),
  );

export function sayingParts(saying, ...tags) {
  const { text, reworded, context, speaker, date, added, title, source, url, start } = saying;
  const day =
    date ?? (added && t("Added {when}", { when: new Date(added).toLocaleDateString("sv") }));
  const transcript =
    saying.transcript && h("a", { href: `#/transcripts/${placeOfSaying(saying)}` }, title);
  const from = safeLink(url, source) ?? (source !== title && source);
  const beside = reworded ? [t("As spoken:"), text] : context && [t("Read with:"), context];
  return [
    h("blockquote", writtenIn(saying), reworded ?? text),
    beside && h("p.quiet.beside", beside[0], " ", h("bdi", writtenIn(saying), beside[1])),
    h("p.origin", joined([speaker && h("strong", speaker), day, transcript, clock(start), from])),
    h("p.tags", tags, differing(saying.differences)),
  ];
}

/** `rated` is the sentence that this desk gave the rating to. */
export function ratingCard(check, rated, uncertain) {
  const own = /^desk\/\d+\/\d+$/.test(check.id ?? "");
  const tags = [
    own && h("span.tag.checked", t("Our rating: {rating}", { rating: check.rating })),
    check.stance === "opposes" && tag("opposes", SAYS.opposes),
    differing(check.differences),
    uncertain && tag("warning", t("Uncertain match")),
  ];
  const shown = {
    ...check,
    differences: [],
    ...(own && { rating: null, publisher: t("This desk") }),
  };
  const origin =
    rated &&
    h(
      "p.origin",
      h("a", { href: `#/transcripts/${placeOfSaying(rated)}` }, t("Open the claim that was rated")),
    );
  return h("div.match.checked", factCheckParts(shown, tags), origin);
}

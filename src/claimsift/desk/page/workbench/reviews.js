// ClaimReview drafts: downloading them, and what they still lack.

import { download, request } from "../api.js";
import { field, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { explained } from "../messages.js";
import { complain } from "../notices.js";
import { t } from "../wording.js";
import { allSaved } from "./saving.js";

const PARTS = {
  url: t("the address of your fact-check"),
  author: t("your organisation"),
  "itemReviewed.author": t("the speaker"),
  "itemReviewed.datePublished": t("the date it was said"),
  "itemReviewed.appearance": t("the transcript’s title"),
};

const queryFor = (sentence) => ({
  index: sentence?.index,
  publisher: localStorage.getItem("publisher"),
});

export function named({ transcript }, ending) {
  const stem = transcript.title || transcript.name.replace(/\.\w+$/, "");
  return `${stem.slice(0, 80)} - ${ending}`;
}

/** Of one sentence, or of all that are rated. */
export async function saveReviews(bench, sentence) {
  await allSaved();
  return download(
    `${bench.path}/claimreview.json`,
    queryFor(sentence),
    named(bench, "claimreview.json"),
  );
}

export const downloadReview = (bench, sentence) => saveReviews(bench, sentence).catch(complain);

export function publisherField(changed) {
  const name = h("input", {
    dir: "auto",
    maxlength: 255,
    value: localStorage.getItem("publisher"),
    onchange: changed,
  });
  name.oninput = () => localStorage.setItem("publisher", name.value.trim());
  return field(t("Your organisation, for ClaimReview"), name);
}

export function missingFields(bench, sentence) {
  const element = h("div.missing", { role: "status" });

  function draw({ drafts }) {
    const lacking = (kind) => {
      const counts = Map.groupBy(
        drafts.flatMap((draft) => draft[kind]),
        String,
      );
      return [...counts].map(([name, { length }]) =>
        h(
          "li",
          PARTS[name] ?? name,
          !sentence && ` (${t("{count} of {all}", { count: length, all: drafts.length })})`,
        ),
      );
    };
    const [required, recommended] = [lacking("required"), lacking("recommended")];
    fill(
      element,
      required.length > 0 &&
        h(
          "div.required",
          icon("warning"),
          t("Missing, and required by Google:"),
          h("ul", required),
        ),
      drafts.length > 0 &&
        !required.length &&
        h("div", icon("done"), t("Every field that Google requires is there.")),
      recommended.length > 0 && h("div", t("Missing, and recommended:"), h("ul", recommended)),
    );
  }
  allSaved()
    .then(() => request("GET", `${bench.path}/claimreview/missing`, { query: queryFor(sentence) }))
    .then(draw, (failure) => fill(element, explained(failure)));
  return element;
}

// A person's own rating of the open claim, and what publishing it takes.

import { button, field, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../wording.js";
import { decide, TYPED } from "./deciding.js";
import { downloadReview, missingFields, publisherField } from "./reviews.js";
import { unsaved } from "./saving.js";

export function ratingPanel(bench) {
  const controls = {
    rating: h("input", {
      name: "rating",
      dir: "auto",
      maxlength: 255,
      placeholder: t("In your newsroom’s words"),
    }),
    url: h("input", {
      name: "url",
      type: "url",
      dir: "ltr",
      maxlength: 2000,
      placeholder: "https://",
    }),
  };
  const [result, missing] = [h("p.outcome", { role: "status" }), h("div")];
  const saveButton = button(".small", () => send(bench.current), t("Save"));
  const draft = button(
    ".small",
    () => downloadReview(bench, bench.current),
    icon("download"),
    t("ClaimReview draft"),
  );
  const publishing = h(
    "div.stack",
    missing,
    publisherField(() => draw()),
  );
  const element = h(
    "div.stack.review",
    h(
      "div.fields",
      field(t("Rating"), controls.rating),
      field(t("Address of your fact-check"), controls.url),
    ),
    h("div.row", saveButton, draft),
    result,
    publishing,
  );
  let asked, told;

  function send(sentence, names = TYPED) {
    for (const name of names) {
      const typed = bench.drafts.of(sentence)[name];
      if (typed && !isMalformed(name, typed))
        decide(bench, sentence, { [name]: typed.text.trim() }, { [name]: typed.seen });
    }
  }

  function draw() {
    const sentence = bench.current;
    if (!sentence) return;
    const [decision, drafts] = [bench.decisionOn(sentence), bench.drafts.of(sentence)];
    for (const [name, control] of Object.entries(controls)) {
      const value = drafts[name]?.text ?? decision[name];
      if (control.value !== value) control.value = value;
    }
    const malformed = isMalformed("url", drafts.url);
    controls.url.ariaInvalid = malformed;
    const settled = !unsaved(sentence, "decision").length;
    const [tone, words] =
      malformed && controls.url !== document.activeElement
        ? ["problem", t("Not saved: write the whole address, starting with https://")]
        : outcomeOf(decision, settled);
    if (told !== (told = words))
      fill(result, h(`span.${tone}`, tone === "published" && icon("library"), words));
    publishing.hidden = draft.disabled =
      !decision.rating || decision.needs_review || decision.status === "dismissed";
    const state = JSON.stringify([
      sentence.id,
      decision.url,
      bench.edition,
      localStorage.getItem("publisher"),
    ]);
    if (settled && !publishing.hidden && asked !== (asked = state))
      fill(missing, missingFields(bench, sentence));
  }

  for (const [name, control] of Object.entries(controls)) {
    control.oninput = () => {
      const sentence = bench.current;
      const seen = bench.drafts.of(sentence)[name]?.seen ?? bench.decisionOn(sentence)[name];
      bench.drafts.keep(
        sentence,
        name,
        control.value === seen ? null : { text: control.value, seen },
      );
      bench.emit("changed", sentence);
    };
    control.onchange = () => bench.current && send(bench.current, [name]);
    control.onblur = draw;
  }
  bench.on("selected touched transcript", draw);
  return element;
}

/** The question that a rating raises once its claim has other words. */
export function ratingReview(bench) {
  const element = h("div.to-review", { role: "status" });
  let drawn;
  bench.on("selected touched revised", () => {
    const sentence = bench.current;
    const { needs_review, rating, rated_words, published } = sentence
      ? bench.decisionOn(sentence)
      : {};
    element.hidden = !needs_review;
    if (
      drawn ===
        (drawn = JSON.stringify([sentence?.id, needs_review, rating, rated_words, published])) ||
      !needs_review
    )
      return;
    const answer = (label, given) =>
      button(".small", () => decide(bench, sentence, { rating: given }, { rating }), label);
    fill(
      element,
      h(
        "p",
        icon("warning"),
        t("The words have changed. The rating “{rating}” was given for:", { rating }),
      ),
      h("blockquote", { dir: "auto" }, rated_words),
      published && h("p", t("Your published fact-check keeps those words until you decide.")),
      h(
        "div.offers",
        answer(t("It holds for the new words"), rating),
        answer(t("Take the rating back"), ""),
      ),
    );
  });
  return element;
}

const isMalformed = (name, typed) =>
  name === "url" &&
  Boolean(typed?.text.trim()) &&
  !(/^https?:\/\/\S+$/i.test(typed.text.trim()) && URL.canParse(typed.text));

function outcomeOf(decision, settled) {
  if (decision.needs_review)
    return ["quiet", t("Nothing new is published until the rating is reviewed.")];
  if (settled && decision.published)
    return [
      "published",
      t(
        "Published. It is now a fact-check in the library, and will be caught if it is said again.",
      ),
    ];
  if (decision.status === "dismissed") return ["quiet", t("A dismissed claim is not published.")];
  return [
    "quiet",
    t(
      "With a rating and the address where you published it, this claim becomes a fact-check in the library.",
    ),
  ];
}

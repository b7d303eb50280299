// Downloading a transcript's decisions.

import { download } from "../api.js";
import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { explained } from "../messages.js";
import { openDialog } from "../notices.js";
import { t } from "../wording.js";
import { missingFields, named, publisherField, saveReviews } from "./reviews.js";
import { allSaved } from "./saving.js";

export function openExports(bench) {
  const problem = h("p.problem", { role: "alert" });
  const hurry = h("input", { type: "checkbox" });
  const unsearched = bench.sentences.some((sentence) => sentence.is_claim && !sentence.found) && [
    h(
      "p.quiet",
      t(
        "Some claims are not searched yet. These two search them first, which can take a minute or more.",
      ),
    ),
    h("label.row", hurry, t("Do not wait: mark them as not searched yet")),
  ];
  const whole = (file) => () =>
    download(`${bench.path}/${file}`, { wait: !hurry.checked }, named(bench, file));
  const everything = h("input", { type: "checkbox" });
  const training = (file) => () => {
    return everything.checked
      ? download(`/training/${file}`, {}, file)
      : download(`/training/${file}`, { transcript: bench.transcript.id }, named(bench, file));
  };

  function offer(title, about, fetchFile) {
    const sign = h("span", icon("download"));
    const own = button(
      ".offer",
      async () => {
        if (own.ariaBusy === "true") return;
        own.ariaBusy = true;
        fill(sign, h("span.spinner"));
        fill(problem);
        try {
          await allSaved();
          if (!(await fetchFile())) fill(problem, t("There are no such decisions yet."));
        } catch (failure) {
          fill(problem, explained(failure));
        }
        if (problem.firstChild) problem.scrollIntoView({ block: "nearest" });
        own.ariaBusy = false;
        fill(sign, icon("download"));
      },
      h("span", h("strong", title), h("span.quiet", about)),
      sign,
    );
    return own;
  }

  const missing = h("div", missingFields(bench));
  // What comes late or changes its size stands last, so that no button moves under the pointer.
  openDialog(
    t("Export"),
    h(
      "div.stack.exports",
      offer(
        t("Report"),
        t("One HTML file with the evidence, your decisions and your notes"),
        whole("report.html"),
      ),
      offer(t("Spreadsheet"), t("CSV with every claim and decision"), whole("claims.csv")),
      unsearched,
      h("h3", t("Training data")),
      offer(
        t("Check-worthiness"),
        t("The sentences that you chose or dismissed"),
        training("worthiness.jsonl"),
      ),
      offer(t("Stance"), t("The matches that you corrected or rejected"), training("stance.jsonl")),
      offer(t("Readings"), t("The assertions that you corrected"), training("reading.tsv")),
      h("label.row", everything, t("From every transcript")),
      h("h3", "ClaimReview"),
      offer(
        t("ClaimReview drafts"),
        t("For the claims that you have rated. Google takes one on a page"),
        () => saveReviews(bench),
      ),
      publisherField(() => fill(missing, missingFields(bench))),
      missing,
      problem,
    ),
  ).classList.add("anchored");
}

// Downloading a transcript's decisions.

import { download } from "../api.js";
import { button, field, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { complain, openDialog } from "../notices.js";
import { t } from "../wording.js";
import { allSaved } from "./saving.js";

function named({ transcript }, ending) {
  const stem = transcript.title || transcript.name.replace(/\.\w+$/, "");
  return `${stem.slice(0, 80)} - ${ending}`;
}

async function saveReviews(bench, index) {
  await allSaved();
  const query = { index, publisher: localStorage.getItem("publisher") };
  return download(`${bench.path}/claimreview.json`, query, named(bench, "claimreview.json"));
}

export const downloadReview = (bench, index) => saveReviews(bench, index).catch(complain);

export function openExports(bench) {
  const problem = h("p.problem", { role: "alert", dir: "auto" });
  const whole = (file) => () => download(`${bench.path}/${file}`, {}, named(bench, file));
  const everything = h("input", { type: "checkbox" });
  const training = (task) => () => {
    const file = `${task}.jsonl`;
    return everything.checked ? download(`/training/${file}`, {}, file) : download(`/training/${file}`, { transcript: bench.transcript.id }, named(bench, file));
  };

  function offer(title, about, fetchFile) {
    const sign = h("span", icon("download"));
    const own = button(".offer", async () => {
      if (own.ariaBusy === "true") return;
      own.ariaBusy = true;
      fill(sign, h("span.spinner"));
      fill(problem);
      try {
        await allSaved();
        if (!(await fetchFile())) fill(problem, t("There are no such decisions yet."));
      } catch (failure) {
        fill(problem, failure.message);
      }
      own.ariaBusy = false;
      fill(sign, icon("download"));
    }, h("span", h("strong", title), h("span.quiet", about)), sign);
    return own;
  }

  const publisher = h("input", { dir: "auto", maxlength: 255, value: localStorage.getItem("publisher") });
  publisher.oninput = () => localStorage.setItem("publisher", publisher.value.trim());
  openDialog(
    t("Export"),
    h(
      "div.stack.exports",
      offer(t("Report"), t("One HTML file with the evidence, your decisions and your notes"), whole("report.html")),
      offer(t("Spreadsheet"), t("CSV with every claim and decision"), whole("claims.csv")),
      offer(t("ClaimReview drafts"), t("For the claims that you have rated"), () => saveReviews(bench)),
      field(t("Your organisation, for ClaimReview"), publisher),
      h("h3", t("Training data")),
      offer(t("Check-worthiness"), t("The sentences that you chose or dismissed"), training("worthiness")),
      offer(t("Stance"), t("The matches that you corrected or rejected"), training("stance")),
      h("label.row", everything, t("From every transcript")),
      problem,
    ),
  );
}

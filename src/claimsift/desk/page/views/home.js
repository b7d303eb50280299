// Starting work on a transcript, and the list of those there are.

import { request } from "../api.js";
import { batched, button, field, fill, form, h, joined } from "../dom.js";
import { icon } from "../icons.js";
import { tag } from "../matches.js";
import { ask, complain } from "../notices.js";
import { empty } from "../states.js";
import { onEvent } from "../stream.js";
import { Uploads, dropZone, readingOptions } from "../uploads.js";
import { moment, number, t } from "../wording.js";

const open = (transcript) => (location.hash = `#/transcripts/${transcript}`);

export async function home(signal) {
  const { transcripts, last_event } = await request("GET", "/transcripts", { signal });
  const element = h(
    "div.page",
    h("header.lead", h("h1", t("Find what is worth checking")), h("p", t("Give the desk a debate, speech or article in English or Arabic. It ranks the claims and finds the evidence. The verdict is yours."))),
    starting(signal),
    h("h2.section", t("Transcripts")),
    listing(transcripts, signal),
  );
  return { element, lastEvent: last_event };
}

function starting(signal) {
  const uploads = new Uploads("transcript", signal, () => {});
  const options = readingOptions(field(t("Date it was said"), h("input", { type: "date", name: "date" })));
  const text = h("textarea", { dir: "auto", required: true, "aria-label": t("Text to rank"), placeholder: t("Paste a transcript, captions or an article") });
  const title = h("input", { dir: "auto", maxlength: 255, "aria-label": t("Title"), placeholder: t("Title (optional)") });

  async function add(files, more) {
    const jobs = await Promise.all(files.map((file) => uploads.add(file, { ...options.values(), ...more })));
    if (jobs.length === 1 && jobs[0] && !signal.aborted) open(jobs[0].transcript);
  }
  async function paste() {
    submit.disabled = true;
    await add([new File([text.value], t("Pasted text"), { type: "text/plain" })], { title: title.value.trim() });
    submit.disabled = false;
  }
  const submit = h("button.primary", t("Find the claims"));
  const hint = t("Text, Word, PDF, web pages, captions, tables, audio or video");
  return h(
    "section.card.start",
    form(".paste", paste, text, h("div.row", title, submit)),
    h("div.other", dropZone(t("Drop a file here, or choose one"), hint, add), button("", startLive, icon("live"), t("Start a live transcript"))),
    options.element,
    uploads.element,
  );
}

async function startLive() {
  const title = h("input", { dir: "auto", maxlength: 255 });
  const date = h("input", { type: "date", value: new Date().toLocaleDateString("sv") });
  const about = h("p.quiet", t("Type or paste what is said, or have a captioning program send it. Claims appear on every open page as they are spoken."));
  if (await ask(t("Start a live transcript"), [about, field(t("Title"), title), field(t("Date it was said"), date)], t("Start"), "primary")) {
    request("POST", "/live", { body: { title: title.value.trim(), date: date.value || null } }).then(({ id }) => open(id), complain);
  }
}

function listing(transcripts, signal) {
  const rows = new Map(transcripts.map((transcript) => [transcript.id, row(transcript)]));
  const headings = [t("Sentences"), t("Claims"), t("To check"), t("Done")].map((label) => h("th.count", label));
  const element = h("section.card.listing");
  const draw = () => {
    const newestFirst = [...rows].sort(([a], [b]) => b - a).map(([, each]) => each);
    const table = h("table", h("thead", h("tr", h("th", t("Title")), headings, h("td"))), h("tbody", newestFirst));
    fill(element, rows.size ? table : empty("file", t("No transcripts yet"), t("What you add above is kept here, with every decision about it.")));
  };
  const redraw = batched(draw);
  onEvent("transcript", (transcript) => {
    const [known, fresh] = [rows.get(transcript.id), row(transcript)];
    // The link and the button stay in place, so that a live count cannot swallow a click on them.
    if (known?.dataset.heading === fresh.dataset.heading) {
      fresh.querySelectorAll(".count").forEach((cell, at) => known.querySelectorAll(".count")[at].replaceWith(cell));
    } else {
      rows.set(transcript.id, fresh);
      redraw();
    }
  }, signal);
  onEvent("deleted", ({ id }) => rows.delete(id) && redraw(), signal);
  draw();
  return element;
}

function row(transcript) {
  const { id, name, title, live, added, sentences, claims, to_check, done } = transcript;
  const remove = button(".plain", () => confirmDeletion(transcript), icon("remove"));
  remove.setAttribute("aria-label", t("Delete {name}", { name: title || name }));
  return h(
    "tr",
    { "data-heading": [title, live] },
    h("td", h("a.title", { href: `#/transcripts/${id}` }, h("bdi", title || name)), live && tag("live", t("Live")), h("p.quiet", joined([title && name, moment(added)]))),
    [sentences, claims, to_check, done].map((count) => h("td.count", number(count))),
    h("td.end", remove),
  );
}

async function confirmDeletion({ id, name, title }) {
  const warning = t("{name} will be deleted for everybody, with its decisions, notes and recording. This cannot be undone.", { name: title || name });
  if (await ask(t("Delete this transcript?"), h("p", warning), t("Delete"))) request("DELETE", `/transcripts/${id}`).catch(complain);
}

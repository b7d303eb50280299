// Starting work on a transcript, and the list of those there are.

import { request } from "../api.js";
import { batched, button, field, fill, form, h, joined } from "../dom.js";
import { folded } from "../folding.js";
import { icon } from "../icons.js";
import { tag } from "../matches.js";
import { ask, complain } from "../notices.js";
import { lastPage, pager } from "../paging.js";
import { empty } from "../states.js";
import { onEvent } from "../stream.js";
import { dropZone, readingOptions, textOption, Uploads } from "../uploads.js";
import { moment, number, t } from "../wording.js";
import { byAddress } from "./following.js";

const PAGE = 30;
const COUNTS = {
  sentences: t("Sentences"),
  claims: t("Claims"),
  to_check: t("To check"),
  done: t("Done"),
};

// Kept here, so that the list is as it was on coming back from a transcript.
const shown = { words: "", skip: 0 };

const open = (transcript) => (location.hash = `#/transcripts/${transcript}`);

export async function home(signal) {
  const { transcripts, last_event } = await request("GET", "/transcripts", { signal });
  const element = h(
    "div.page",
    h(
      "header.lead",
      h("h1", t("Find what is worth checking")),
      h(
        "p",
        t(
          "Give the desk a debate, speech or article in English or Arabic. It ranks the claims and finds the evidence. The verdict is yours.",
        ),
      ),
    ),
    starting(signal),
    h("h2.section", t("Transcripts")),
    listing(transcripts, signal),
  );
  return { element, lastEvent: last_event };
}

function starting(signal) {
  const uploads = new Uploads("transcript", signal, () => {});
  const options = readingOptions(
    field(t("Date it was said"), h("input", { type: "date", name: "date" })),
    textOption(t("Place that “we” and “this country” mean"), "place"),
    textOption(t("Speaker, if the text names none"), "speaker"),
  );
  const text = h("textarea", {
    dir: "auto",
    required: true,
    "aria-label": t("Text to rank"),
    placeholder: t("Paste a transcript, captions or an article"),
  });
  const title = h("input", {
    dir: "auto",
    maxlength: 255,
    "aria-label": t("Title"),
    placeholder: t("Title (optional)"),
  });

  const arrived = (job) => job && !signal.aborted && open(job.transcript);
  async function add(files, more) {
    const given = { ...options.take(), ...more };
    const jobs = await Promise.all(files.map((file) => uploads.add(file, given)));
    if (jobs.length === 1) arrived(jobs[0]);
  }
  async function paste() {
    submit.disabled = true;
    await add([new File([text.value], t("Pasted text"), { type: "text/plain" })], {
      title: title.value.trim(),
    });
    submit.disabled = false;
  }
  const submit = h("button.primary", t("Find the claims"));
  const hint = t("Text, Word, PDF, web pages, captions, tables, audio or video");
  return h(
    "section.card.start",
    form(".paste", paste, text, h("div.row", title, submit)),
    h(
      "div.other",
      dropZone(t("Drop a file here, or choose one"), hint, add),
      button("", startLive, icon("live"), t("Start a live transcript")),
    ),
    h(
      "div.address",
      byAddress("transcript", (job) => uploads.adopt(job).then(arrived), options.take),
    ),
    options.element,
    uploads.element,
  );
}

async function startLive() {
  const title = h("input", { dir: "auto", maxlength: 255 });
  const date = h("input", { type: "date", value: new Date().toLocaleDateString("sv") });
  const speaker = h("input", { dir: "auto", maxlength: 255 });
  const about = h(
    "p.quiet",
    t(
      "Type or paste what is said, or have a captioning program send it. Claims appear on every open page as they are spoken.",
    ),
  );
  if (
    await ask(
      t("Start a live transcript"),
      [
        about,
        field(t("Title"), title),
        field(t("Date it was said"), date),
        field(t("Speaker, if the text names none"), speaker),
      ],
      t("Start"),
      "primary",
    )
  ) {
    request("POST", "/live", {
      body: { title: title.value.trim(), date: date.value || null, speaker: speaker.value },
    }).then(({ id }) => open(id), complain);
  }
}

function listing(transcripts, signal) {
  const known = new Map(transcripts.map((transcript) => [transcript.id, transcript]));
  const words = h("input", {
    type: "search",
    dir: "auto",
    value: shown.words,
    "aria-label": t("Find a transcript by its title or date"),
    placeholder: t("Find a transcript by its title or date"),
  });
  const list = h("div");

  function draw(skip = shown.skip) {
    const wanted = [...known.values()]
      .filter((each) => !shown.words || folded(heading(each)).includes(folded(shown.words)))
      .sort((a, b) => b.live - a.live || b.id - a.id);
    shown.skip = Math.min(skip, lastPage(wanted.length, PAGE));
    const headings = h(
      "tr",
      h("th", t("Title")),
      Object.values(COUNTS).map((label) => h("th.count", label)),
      h("td"),
    );
    const table = h(
      "table",
      h("thead", headings),
      h("tbody", wanted.slice(shown.skip, shown.skip + PAGE).map(row)),
    );
    const nothing = known.size
      ? empty("search", t("Nothing was found"))
      : empty(
          "file",
          t("No transcripts yet"),
          t("What you add above is kept here, with every decision about it."),
        );
    words.hidden = !known.size;
    fill(list, wanted.length ? table : nothing, pager(wanted.length, shown.skip, PAGE, draw));
  }
  const redraw = batched(draw);
  function receive(transcript) {
    const earlier = known.get(transcript.id);
    known.set(transcript.id, transcript);
    if (!earlier || earlier.live !== transcript.live || heading(earlier) !== heading(transcript))
      return redraw();
    // The link and the button stay in place, so that a live count cannot swallow a click on them.
    const fresh = counts(transcript);
    list
      .querySelectorAll(`[data-id="${transcript.id}"] .count`)
      .forEach((cell, at) => cell.replaceWith(fresh[at]));
  }
  words.oninput = () => {
    shown.words = words.value;
    draw(0);
  };
  for (const kind of ["transcript", "revised"]) onEvent(kind, receive, signal);
  onEvent("deleted", ({ id }) => known.delete(id) && redraw(), signal);
  draw();
  return h("section.card.listing", words, list);
}

const heading = ({ title, name, date }) => [title, name, date].join(" ");
const counts = (transcript) =>
  Object.entries(COUNTS).map(([name, label]) =>
    h("td.count", { "data-label": transcript[name] ? label : null }, number(transcript[name])),
  );

function row(transcript) {
  const { id, name, title, live, date, added } = transcript;
  const remove = h(
    "button.plain",
    {
      onclick: () => confirmDeletion(transcript),
      "aria-label": t("Delete {name}", { name: title || name }),
    },
    icon("remove"),
  );
  const about = joined([
    title && name,
    date && t("Said on {date}", { date }),
    t("Added {when}", { when: moment(added) }),
  ]);
  return h(
    "tr",
    { "data-id": id },
    h(
      "td",
      h("a.title", { href: `#/transcripts/${id}` }, h("bdi", title || name)),
      live && tag("live", t("Live")),
      h("p.quiet", about),
    ),
    counts(transcript),
    h("td.end", remove),
  );
}

async function confirmDeletion({ id, name, title }) {
  const warning = t(
    "{name} will be deleted for everybody, with its decisions, notes and recording. This cannot be undone.",
    { name: title || name },
  );
  if (await ask(t("Delete this transcript?"), h("p", warning), t("Delete")))
    request("DELETE", `/transcripts/${id}`).catch(complain);
}

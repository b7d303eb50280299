// Choosing files, sending them, and showing how far the desk has got with each.

import { Failure, request, send } from "./api.js";
import { button, field, fill, h, select } from "./dom.js";
import { icon } from "./icons.js";
import { explained, plainly } from "./messages.js";
import { notify } from "./notices.js";
import { session } from "./session.js";
import { t } from "./wording.js";

const POLL_MILLISECONDS = 300;
const BUSY_MILLISECONDS = 2000;
/** By the first word of a job's step. */
const STEPS = {
  Reading: t("Reading"),
  Transcribing: t("Transcribing"),
  Ranking: t("Ranking"),
  Indexing: t("Indexing"),
  Storing: t("Saving…"),
  Waiting: t("Waiting for its turn"),
  ...Object.fromEntries(
    ["Downloading", "Building", "Preparing"].map((word) => [
      word,
      t("Getting a model ready, the first time only"),
    ]),
  ),
};

export function dropZone(heading, hint, take) {
  const chosen = (files) => files.length && take([...files]);
  const input = h("input.unseen", { type: "file", multiple: true });
  input.onchange = () => {
    chosen(input.files);
    input.value = "";
  };
  const zone = h("label.drop", input, icon("upload"), h("strong", heading), h("span.quiet", hint));
  zone.ondragover = () => zone.classList.add("over");
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    zone.classList.remove("over");
    chosen(event.dataTransfer.files);
  };
  return zone;
}

export const textOption = (label, name) =>
  field(label, h("input", { name, dir: "auto", maxlength: 255 }));

/** `take` empties the fields, since what is true of one file is seldom true of the next. */
export function readingOptions(...more) {
  const languages = [
    ["", t("Detect")],
    ["en", "English"],
    ["ar", "العربية"],
  ];
  const encodings = [
    ["", t("Detect")],
    ["utf-8", "UTF-8"],
    ["utf-16", "UTF-16"],
    ["cp1256", t("Windows, Arabic")],
    ["cp1252", t("Windows, Western")],
  ];
  const fields = h(
    "form.fields",
    more,
    field(t("Language"), select(languages, "", { name: "language" })),
    field(t("Text encoding"), select(encodings, "", { name: "encoding" })),
    textOption(t("Text column of a table"), "text_column"),
    textOption(t("Speaker column"), "speaker_column"),
  );
  function take() {
    const values = Object.fromEntries(new FormData(fields));
    fields.reset();
    return values;
  }
  return { element: h("details.options", h("summary", t("Reading options")), fields), take };
}

/** A browser shows the desk's own refusal only after it has sent everything. */
export function refuseIfHuge(file) {
  const document = /^(text|image)\/|pdf|json|document/.test(file.type);
  const limit = document ? session.document_bytes : session.recording_bytes;
  if (file.size > limit)
    throw new Error(t("This is too large: the limit is {size} MB.", { size: limit / 1e6 }));
}

export class Uploads {
  element = h("ul.uploads", { "aria-live": "polite" });
  #sending = Promise.resolve();

  /**
   * `finished(job)` is called for each file that was stored. `settle(query)` is asked when a file's
   * turn has come, and again after a conflict. It gives the query to send, or null to send nothing.
   */
  constructor(kind, signal, finished, settle = (query) => query) {
    Object.assign(this, { kind, signal, finished, settle });
    request("GET", "/jobs", { signal }).then(
      ({ jobs }) => {
        jobs.filter((job) => job.kind === kind && isActive(job)).forEach((job) => this.adopt(job));
      },
      () => {},
    );
  }

  /** Resolves to the finished job, or to nothing if it failed or was cancelled. */
  async add(file, options) {
    const row = this.#row(file.name);
    for (;;) {
      const sent = this.#sending.then(() => this.#send(file, { ...options, name: file.name }, row));
      this.#sending = sent.catch(() => {});
      try {
        return await this.#watch(await sent, row);
      } catch (failure) {
        if (failure.status !== 409 || row.cancelled.aborted) return row.fail(failure);
      }
    }
  }

  /** Shows a job that was started in another way. Resolves as `add` does. */
  adopt(job) {
    const row = this.#row(job.name);
    return this.#watch(job, row).catch(row.fail);
  }

  /** The desk holds the file until it is released, so one that arrives after Cancel is never read. */
  async #send(file, options, row) {
    refuseIfHuge(file);
    row.cancelled.throwIfAborted();
    const query = await this.settle(options);
    if (!query) row.cancel();
    const path = this.kind === "library" ? "/library" : "/transcripts";
    const progress = (fraction) => row.show(t("Uploading"), fraction);
    const held = await whenFree(row, () =>
      send("POST", path, { ...query, hold: true }, file, { progress, signal: row.cancelled }),
    );
    row.mayBeStored();
    try {
      return await whenFree(
        row,
        () => request("POST", `/jobs/${held.id}/release`),
        ({ passing }) => passing,
      );
    } catch (failure) {
      // A release whose answer was lost may have begun the job, so it is watched to its end.
      if (row.cancelled.aborted) return held;
      await request("DELETE", `/jobs/${held.id}`).catch(() => {});
      throw failure;
    }
  }

  async #watch(job, row) {
    const path = `/jobs/${job.id}`;
    row.mayBeStored();
    while (isActive(job)) {
      row.show(
        job.step ? (STEPS[job.step.split(" ")[0]] ?? t("Reading")) : t("Waiting for its turn"),
        job.fraction,
      );
      await pause(POLL_MILLISECONDS, row.cancelled);
      try {
        if (row.cancelled.aborted) await request("DELETE", path);
        job = await request("GET", path);
      } catch (failure) {
        if (!failure.passing) throw failure;
      }
    }
    if (job.state === "cancelled") row.cancel();
    if (job.error)
      throw Object.assign(
        new Failure(job.status),
        plainly(job.coded_error, t("It could not be read.")),
      );
    row.element.remove();
    if (row.cancelled.aborted)
      notify(t("{name} was stored before it could be stopped.", { name: job.name }), "warning");
    if (!this.signal.aborted) this.finished(job);
    return job;
  }

  #row(name) {
    const cancelling = new AbortController();
    const [step, bar] = [
      h("span.quiet", { "aria-live": "off" }, t("Waiting for its turn")),
      h("progress", { "aria-label": name }),
    ];
    const cancel = () => cancelling.abort();
    const action = button(".small", cancel, t("Cancel"));
    const element = h("li", h("bdi.name", name), step, bar, action);
    let released = false;
    this.element.append(element);

    cancelling.signal.onabort = () => {
      if (!released) return element.remove();
      fill(step, t("Stopping…"));
      bar.removeAttribute("value");
      action.disabled = true;
    };
    const show = (what, fraction) => {
      if (cancelling.signal.aborted) return;
      fill(step, what, fraction != null && ` ${Math.floor(fraction * 100)}%`);
      if (fraction == null) bar.removeAttribute("value");
      else bar.value = fraction;
    };
    const fail = (failure) => {
      if (cancelling.signal.aborted) return void element.remove();
      const why = h("span.name", h("bdi", name), explained(failure));
      if (this.signal.aborted) return void notify(why, "warning");
      element.className = "failed";
      fill(
        element,
        h("p", { role: "alert" }, icon("warning"), why),
        button(".small", () => element.remove(), t("Close")),
      );
    };
    return {
      element,
      show,
      fail,
      cancel,
      cancelled: cancelling.signal,
      mayBeStored: () => (released = true),
    };
  }
}

async function whenFree(row, attempt, isWorthWaiting = ({ status }) => status === 429) {
  for (;;) {
    row.cancelled.throwIfAborted();
    try {
      return await attempt();
    } catch (failure) {
      if (!isWorthWaiting(failure)) throw failure;
      row.show(t("Waiting for its turn"));
      await pause(BUSY_MILLISECONDS, row.cancelled);
    }
  }
}

const isActive = (job) => job.state === "waiting" || job.state === "running";

function pause(milliseconds, interruption) {
  return new Promise((resolve) => {
    const timeout = AbortSignal.timeout(milliseconds);
    timeout.onabort = resolve;
    interruption.addEventListener("abort", resolve, { signal: timeout });
  });
}

// Choosing files, sending them, and showing how far the desk has got with each.

import { request, send } from "./api.js";
import { button, field, fill, h, select } from "./dom.js";
import { icon } from "./icons.js";
import { complain } from "./notices.js";
import { session } from "./session.js";
import { t } from "./wording.js";

const POLL_MILLISECONDS = 300;
const STEPS = { Reading: t("Reading"), Ranking: t("Ranking"), "Indexing passages": t("Indexing"), "Indexing fact-checks": t("Indexing") };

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

export function readingOptions(...more) {
  const languages = [["", t("Detect")], ["en", "English"], ["ar", "العربية"]];
  const fields = h(
    "form.fields",
    more,
    field(t("Language"), select(languages, "", { name: "language" })),
    field(t("Text column of a table"), h("input", { name: "text_column", dir: "auto" })),
    field(t("Speaker column"), h("input", { name: "speaker_column", dir: "auto" })),
  );
  const element = h("details.options", h("summary", t("Reading options")), fields);
  return { element, values: () => Object.fromEntries(new FormData(fields)) };
}

/** A browser shows the desk's own refusal only after it has sent everything. */
export function refuseIfHuge(file) {
  const document = /^(text|image)\/|pdf|json|document/.test(file.type);
  const limit = document ? session.document_bytes : session.recording_bytes;
  if (file.size > limit) throw new Error(t("This is too large: the limit is {size} MB.", { size: limit / 1e6 }));
}

export class Uploads {
  element = h("ul.uploads");
  #sending = Promise.resolve();

  /** `finished(job)` is called for each file that was stored. */
  constructor(kind, signal, finished) {
    Object.assign(this, { kind, signal, finished });
    request("GET", "/jobs", { signal }).then(({ jobs }) => {
      for (const job of jobs.filter((each) => each.kind === kind && isActive(each))) {
        const row = this.#row(job.name);
        this.#watch(job, row).catch(row.fail);
      }
    }, () => {});
  }

  /** Resolves to the finished job, or to nothing if it failed. */
  add(file, options) {
    const row = this.#row(file.name);
    const path = this.kind === "library" ? "/library" : "/transcripts";
    const progress = (fraction) => row.show(t("Uploading"), fraction);
    const sent = this.#sending.then(async () => {
      refuseIfHuge(file);
      for (;;) {
        row.cancelled.throwIfAborted();
        try {
          return await send("POST", path, { ...options, wait: false }, file, { progress, signal: row.cancelled });
        } catch (failure) {
          if (failure.status !== 429) throw failure;
          row.show(t("Waiting for its turn"));
          await pause(2000);
        }
      }
    });
    this.#sending = sent.catch(() => {});
    return sent.then((job) => this.#watch(job, row)).catch(row.fail);
  }

  async #watch(job, row) {
    const path = `/jobs/${job.id}`;
    row.cancelled.onabort = () => request("DELETE", path).catch(complain);
    while (isActive(job)) {
      row.show(job.step ? (STEPS[job.step] ?? job.step) : t("Waiting for its turn"), job.fraction);
      await pause(POLL_MILLISECONDS);
      job = await request("GET", path).catch((failure) => (failure.passing ? job : Promise.reject(failure)));
    }
    if (job.error) throw new Error(job.error);
    row.element.remove();
    if (!this.signal.aborted) this.finished(job);
    return job;
  }

  #row(name) {
    const cancelling = new AbortController();
    const [step, bar] = [h("span.quiet", { dir: "auto" }, t("Waiting for its turn")), h("progress", { "aria-label": name })];
    const element = h("li", h("bdi.name", name), step, bar, button(".small", () => cancelling.abort(), t("Cancel")));
    this.element.append(element);
    const show = (what, fraction) => {
      fill(step, what, fraction != null && ` ${Math.floor(fraction * 100)}%`);
      if (fraction == null) bar.removeAttribute("value");
      else bar.value = fraction;
    };
    const fail = ({ message }) => {
      if (cancelling.signal.aborted) return void element.remove();
      const whole = message.startsWith(name) ? message : `${name}: ${message}`;
      if (this.signal.aborted) return void complain({ message: whole });
      element.className = "failed";
      element.role = "alert";
      fill(element, icon("warning"), h("span.name", { dir: "auto" }, whole), button(".small", () => element.remove(), t("Close")));
    };
    return { element, show, fail, cancelled: cancelling.signal };
  }
}

const isActive = (job) => job.state === "waiting" || job.state === "running";
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

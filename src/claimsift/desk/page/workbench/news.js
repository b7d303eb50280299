// Keeping an open transcript as the desk has it, through corrections, changes of the library and lost connections.

import { complain } from "../notices.js";
import { follow, onEvent } from "../stream.js";

/** A long import changes the library many times a second. */
const LEAST_MILLISECONDS_APART = 2000;
const RETRY_MILLISECONDS = 3000;

export function followNews(bench, deleted) {
  const { signal } = bench;
  let timer = null;
  let [loaded, lost] = [0, false];

  function reload(wait = Math.max(0, loaded + LEAST_MILLISECONDS_APART - Date.now())) {
    timer ??= setTimeout(() => {
      timer = null;
      bench
        .reload()
        .catch(
          (failure) =>
            signal.aborted ||
            (failure.passing
              ? reload(RETRY_MILLISECONDS)
              : failure.status === 404
                ? deleted()
                : complain(failure)),
        );
    }, wait);
  }
  const onOwn = (kind, listener) =>
    onEvent(
      kind,
      (data) => (data.transcript ?? data.id) === bench.transcript.id && listener(data),
      signal,
    );

  for (const kind of ["sentence", "decision", "standing"])
    onOwn(kind, (sentence) => bench.receive(sentence) || reload());
  onOwn("evidence", (sentence) =>
    bench.receive(sentence) ? bench.emit("evidence", bench.sentences[sentence.index]) : reload(),
  );
  for (const kind of ["transcript", "revised"]) {
    onOwn(kind, (transcript) =>
      transcript.edition === bench.edition
        ? bench.emit("transcript", (bench.transcript = transcript))
        : reload(),
    );
  }
  onOwn("deleted", deleted);
  onEvent("library", ({ revision }) => revision === bench.revision || reload(), signal);
  // A desk that was started again has forgotten which transcripts are open, and may have other models.
  onEvent("lost", () => (lost = true), signal);
  onEvent(
    "ready",
    () => {
      if (lost) {
        lost = false;
        reload();
      }
    },
    signal,
  );
  // What was announced while the transcript was on its way has just been overwritten, so it is heard again.
  bench.on("loaded", (lastEvent) => {
    loaded = Date.now();
    if (!signal.aborted) follow(lastEvent);
  });
  signal.addEventListener("abort", () => clearTimeout(timer));
}

// Changes on their way to the desk: sent in order, and sent again until the desk confirms them.

import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { complain } from "../notices.js";
import { t } from "../wording.js";

const RETRY_MILLISECONDS = 1500;

export const savingState = h("span.saving", { role: "status" });

const waiting = [];
let sending = null;

/** Not randomUUID, which a desk on plain HTTP lacks. */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export const outcome = (asking) =>
  asking.then(
    (answer) => ({ answer }),
    (failure) => ({ failure }),
  );

/** What the changes that wait will make of a part of a sentence, oldest first. */
export const unsaved = (sentence, part) =>
  waiting
    .filter((each) => each.sentence === sentence && each.part === part)
    .map(({ shown }) => shown);

/**
 * `send(headers)` makes the request, and `saved(answer)` or `refused(failure)` follows.
 * `keep()` puts back what was typed, if the change is refused or the page is left before it is through.
 * Meanwhile `unsaved(sentence, part)` has `shown`.
 */
export function save(change) {
  waiting.push({ refused: complain, ...change, headers: { "Idempotency-Key": randomKey() } });
  sending ??= sendAll().finally(() => (sending = null));
}

async function sendAll() {
  let whole = true;
  show("busy", h("span.spinner"), t("Saving…"));
  while (waiting.length) {
    const [change] = waiting;
    const { answer, failure } = await outcome(change.send(change.headers));
    if (failure?.passing) {
      if (savingState.dataset.state !== "waiting")
        show("waiting", icon("warning"), t("Not saved yet. Trying again…"));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      continue;
    }
    waiting.shift();
    if (!failure) change.saved(answer);
    else {
      whole = false;
      change.keep?.();
      change.refused(failure);
    }
  }
  if (whole) show("saved", icon("done"), t("Saved"));
  else show("failed", icon("warning"), t("Not saved"));
}

function show(state, ...content) {
  savingState.dataset.state = state;
  fill(savingState, content);
}

/** Resolves once nothing is waiting, so that an export or an undo has the latest decisions. */
export const allSaved = async () => sending;

addEventListener("beforeunload", (event) => waiting.length && event.preventDefault());
addEventListener("pagehide", () =>
  waiting
    .splice(0)
    .reverse()
    .forEach((change) => change.keep?.()),
);

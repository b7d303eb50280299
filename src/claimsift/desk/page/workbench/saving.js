// Changes on their way to the desk: sent in order, and sent again until the desk confirms them.

import { request } from "../api.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { complain } from "../notices.js";
import { t } from "../wording.js";

const RETRY_MILLISECONDS = 1500;

export const savingState = h("span.saving", { role: "status" });

const waiting = new Map();
let timer = null;
let sending = false;

export const unsaved = (path) => waiting.get(path)?.body;

/** `settled` gets the desk's answer, or nothing if the desk refused the change for good. */
export function save(method, path, changes, delay, settled) {
  waiting.set(path, { method, body: { ...unsaved(path), ...changes }, settled });
  show("busy", h("span.spinner"), t("Saving…"));
  schedule(delay);
}

function schedule(delay) {
  clearTimeout(timer);
  timer = setTimeout(sendAll, delay);
}

async function sendAll() {
  if (sending || !waiting.size) return;
  sending = true;
  let refused = false;
  while (waiting.size) {
    const [[path, change]] = waiting;
    let answer;
    try {
      answer = await request(change.method, path, { body: change.body });
    } catch (failure) {
      if (failure.passing) {
        sending = false;
        show("failed", icon("warning"), t("Not saved yet. Trying again…"));
        savingState.title = failure.message;
        return schedule(RETRY_MILLISECONDS);
      }
      refused = true;
      complain(failure);
    }
    // More may have been typed while that was under way.
    if (waiting.get(path) === change) waiting.delete(path);
    change.settled(answer);
  }
  sending = false;
  if (refused) show("failed", icon("warning"), t("Not saved"));
  else show("saved", icon("done"), t("Saved"));
}

function show(state, ...content) {
  Object.assign(savingState, { title: "" }).dataset.state = state;
  fill(savingState, content);
}

/** Resolves once nothing is waiting, so that an export has the latest decisions. */
export async function allSaved() {
  schedule(0);
  while (waiting.size) await new Promise((resolve) => setTimeout(resolve, 50));
}

addEventListener("beforeunload", (event) => waiting.size && event.preventDefault());

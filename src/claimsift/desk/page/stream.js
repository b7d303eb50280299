// The desk's events. The stream always resumes after the last one that arrived, so none is missed.

import { address } from "./api.js";
import { refreshSession } from "./session.js";

const KINDS = ["transcript", "deleted", "sentence", "evidence", "decision", "ready", "reset"];
const RETRY_MILLISECONDS = 1000;

const news = new EventTarget();
let source, retry;
let seen = null;
let wanted = false;

/** `kind` may also be "lost". */
export function onEvent(kind, listener, signal) {
  news.addEventListener(kind, (event) => listener(event.detail), { signal });
}

export function follow(after = seen) {
  seen = after;
  wanted = true;
  clearTimeout(retry);
  source?.close();
  // A browser allows six connections to a server, which hidden tabs would use up.
  if (document.hidden) return;
  source = new EventSource(address("/events", { after }));
  for (const kind of KINDS) {
    source.addEventListener(kind, ({ data, lastEventId }) => {
      seen = Number(lastEventId);
      news.dispatchEvent(new CustomEvent(kind, { detail: JSON.parse(data) }));
    });
  }
  // The browser's own retry gives up for good at any refusal, even a 429.
  source.onerror = () => {
    source.close();
    news.dispatchEvent(new CustomEvent("lost"));
    retry = setTimeout(() => refreshSession().catch(() => {}).then(() => follow()), RETRY_MILLISECONDS);
  };
}

document.addEventListener("visibilitychange", () => wanted && follow());

// The desk's events. The stream always resumes after the last one that arrived, so none is missed.

import { address } from "./api.js";
import { refreshSession, signIn } from "./session.js";

const RETRY_MILLISECONDS = 1000;
/** The desk sends a ping after five quiet seconds. */
const SILENT_MILLISECONDS = 15_000;

const news = new EventTarget();
const kinds = new Set(["ping"]);
let source, timer;
let seen = null;
let wanted = false;

/** `kind` may also be "lost". */
export function onEvent(kind, listener, signal) {
  kinds.add(kind);
  source?.addEventListener(kind, passOn);
  news.addEventListener(kind, (event) => listener(event.detail), { signal });
}

export function follow(after = seen) {
  [seen, wanted] = [after, true];
  close();
  // A browser allows six connections to a server, which hidden tabs would use up.
  if (document.hidden) return;
  source = new EventSource(address("/events", { after }));
  for (const kind of kinds) source.addEventListener(kind, passOn);
  // The browser's own retry gives up for good at any refusal, even a 429.
  source.onerror = reconnect;
  expectMore();
}

function passOn({ type, data, lastEventId }) {
  seen = Number(lastEventId);
  expectMore();
  news.dispatchEvent(new CustomEvent(type, { detail: JSON.parse(data) }));
}

/** A proxy can keep a connection open and pass nothing. */
function expectMore() {
  clearTimeout(timer);
  timer = setTimeout(reconnect, SILENT_MILLISECONDS);
}

function close() {
  clearTimeout(timer);
  source?.close();
}

async function reconnect() {
  const lost = source;
  close();
  news.dispatchEvent(new CustomEvent("lost"));
  await refreshSession().catch(() => {});
  if (source === lost) timer = setTimeout(follow, RETRY_MILLISECONDS);
}

onEvent("signed-out", () => {
  signIn();
  reconnect();
});
document.addEventListener("visibilitychange", () => wanted && follow());

// Requests to the desk. Every failure becomes a Failure with a message to show.

import { h } from "./dom.js";
import { plainly } from "./messages.js";
import { t } from "./wording.js";

export const ANSWER_MILLISECONDS = 15_000;

/** A proxy in front of a stopped desk answers with a page of its own. */
function parsed(body) {
  try {
    return JSON.parse(body);
  } catch {
    return {};
  }
}

function worded(status, answer) {
  if (typeof answer.detail === "string") return plainly(answer);
  if (status === 401) return { message: t("Sign in to the desk") };
  if (status === 413)
    return { message: t("This is too large for the server that stands in front of the desk.") };
  if (status === 500)
    return {
      message: t("Something went wrong in the desk. Whoever runs it can see why in its log."),
    };
  return { message: t("The desk cannot be reached. Check that it is running.") };
}

export class Failure extends Error {
  constructor(status, body) {
    const answer = parsed(body);
    const { message, cause } = worded(status, answer);
    super(message, { cause });
    Object.assign(this, { status, answer });
    if (status === 401) dispatchEvent(new Event("token-needed"));
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return [0, 401, 408, 429].includes(this.status) || this.status >= 500;
  }
}

export function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  const root = path === "/session" ? "" : "/api/v1";
  return root + path + (given.length ? `?${new URLSearchParams(given)}` : "");
}

let held = false;

/** All windows share one cookie, so a locked one would act as whoever signs in next. */
export const holdRequests = (holding) => (held = holding);

async function answer(method, path, { query, body, signal, headers } = {}, read) {
  // What can be sent again need not be waited for.
  if (headers?.["Idempotency-Key"]) signal = AbortSignal.timeout(ANSWER_MILLISECONDS);
  if (held && path !== "/session") throw new Failure(401);
  const json = body && {
    body: JSON.stringify(body),
    headers: { ...headers, "Content-Type": "application/json" },
  };
  let response, problem;
  try {
    response = await fetch(address(path, query), { method, signal, headers, ...json });
    if (response.ok) return await read(response);
    problem = await response.text();
  } catch (error) {
    throw error.name === "AbortError" ? error : new Failure(0);
  }
  throw new Failure(response.status, problem);
}

export function request(method, path, options) {
  return answer(method, path, options, (response) =>
    response.status === 204 ? null : response.json(),
  );
}

/** Resolves to false, and saves nothing, if the file would be empty. */
export async function download(path, query, name) {
  const file = await answer("GET", path, { query }, (response) => response.blob());
  if (!file.size) return false;
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return true;
}

/** Not fetch, which reports no progress for what it sends. */
export function send(method, path, query, file, { progress, signal }) {
  return new Promise((resolve, reject) => {
    if (held) throw new Failure(401);
    const sending = new XMLHttpRequest();
    sending.open(method, address(path, { name: file.name, ...query }));
    sending.setRequestHeader("Content-Type", "application/octet-stream");
    sending.upload.onprogress = (event) => progress(event.loaded / event.total);
    sending.onloadend = () => {
      const { status, responseText } = sending;
      if (status >= 200 && status < 300) resolve(JSON.parse(responseText));
      else reject(new Failure(status, responseText));
    };
    signal?.addEventListener("abort", () => sending.abort());
    sending.send(file);
  });
}

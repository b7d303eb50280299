// Requests to the desk. Every failure becomes a Failure with a message to show.

import { h } from "./dom.js";
import { t } from "./wording.js";

export class Failure extends Error {
  constructor(status, body) {
    let detail;
    try {
      detail = JSON.parse(body).detail;
    } catch {
      detail = status
        ? t("The desk could not do that (error {status}).", { status })
        : t("The desk cannot be reached. Check that it is running.");
    }
    super(detail);
    this.status = status;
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

async function answer(method, path, { query, body, signal } = {}, read) {
  const json = body && { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  let response, problem;
  try {
    response = await fetch(address(path, query), { method, signal, ...json });
    if (response.ok) return await read(response);
    problem = await response.text();
  } catch (error) {
    throw signal?.aborted ? error : new Failure(0);
  }
  throw new Failure(response.status, problem);
}

export function request(method, path, options) {
  return answer(method, path, options, (response) => (response.status === 204 ? null : response.json()));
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
    const sending = new XMLHttpRequest();
    sending.open(method, address(path, { ...query, name: file.name }));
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

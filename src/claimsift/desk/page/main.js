// Starts the page, and shows the view that the address names.

import { fill, writtenIn } from "./dom.js";
import { showMasthead } from "./masthead.js";
import { refreshSession, session, signIn } from "./session.js";
import { failed, loading } from "./states.js";
import { follow, onEvent } from "./stream.js";
import { home } from "./views/home.js";
import { library } from "./views/library.js";
import { trial } from "./views/trial.js";
import { language, t } from "./wording.js";
import { workbench } from "./workbench/workbench.js";

const VIEWS = { library, try: trial };
let leaving = new AbortController();

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [, name, ...places] = location.hash.split("/");
  const view = name === "transcripts" ? workbench : Object.hasOwn(VIEWS, name) ? VIEWS[name] : home;
  const main = document.getElementById("view");
  document.title = "claimsift";
  fill(main, loading(t("Loading…")));
  try {
    if (!session.document_bytes) await refreshSession();
    showMasthead(Object.hasOwn(VIEWS, name) ? name : "transcripts");
    const { element, lastEvent, shown } = await view(signal, ...places);
    if (signal.aborted) return;
    fill(main, element);
    shown?.();
    follow(lastEvent);
  } catch (failure) {
    if (signal.aborted) return;
    if (failure.status === 401) return signIn().then(show);
    fill(main, failed(t("This page could not be loaded"), failure, show));
    if (failure.status === undefined) throw failure;
  }
}

Object.assign(document.documentElement, writtenIn({ language }));
addEventListener("hashchange", show);
addEventListener("token-needed", signIn);
// A file dropped beside its target would otherwise replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
onEvent("reset", show);
show();

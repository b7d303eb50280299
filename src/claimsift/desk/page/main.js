// Starts the page, and shows the view that the address names.

import { fill, h, writtenIn } from "./dom.js";
import { showMasthead } from "./masthead.js";
import { refreshSession, session, signIn } from "./session.js";
import { failed, loading } from "./states.js";
import { follow, onEvent } from "./stream.js";
import { board } from "./views/board.js";
import { following } from "./views/following.js";
import { claimHistory } from "./views/history.js";
import { home } from "./views/home.js";
import { inbox } from "./views/inbox.js";
import { library } from "./views/library.js";
import { trial } from "./views/trial.js";
import { language, t } from "./wording.js";
import { workbench } from "./workbench/workbench.js";

/** Each with the part of the desk that it belongs to. */
const VIEWS = new Map([
  ["transcripts", [workbench, ""]],
  ["inbox", [inbox, "inbox"]],
  ["history", [claimHistory, "inbox"]],
  ["board", [board, "board"]],
  ["library", [library, "library"]],
  ["following", [following, "following"]],
  ["try", [trial, "try"]],
]);
let leaving = new AbortController();
let moved;

const place = () => location.hash.split("/").slice(1);

async function show() {
  leaving.abort();
  moved = null;
  const { signal } = (leaving = new AbortController());
  const [name, ...places] = place();
  const [view, section] = VIEWS.get(name) ?? [home, ""];
  const main = document.getElementById("view");
  fill(main, loading(t("Loading…")));
  try {
    if (!session.signed_in) await refreshSession();
    if (signal.aborted) return;
    showMasthead(section);
    const made = await view(signal, ...places);
    if (signal.aborted) return;
    fill(main, made.element);
    main.scrollTop = 0;
    moved = made.moved;
    made.shown?.();
    follow(made.lastEvent);
  } catch (failure) {
    if (signal.aborted) return;
    if (failure.status === 401) return signIn().then(() => signal.aborted || show());
    fill(
      main,
      h("h1.unseen", "claimsift"),
      failed(t("This page could not be loaded"), failure, show),
    );
    if (failure.status === undefined) throw failure;
  }
}

Object.assign(document.documentElement, writtenIn({ language }));
// A view that can follow the address by itself stays as it is.
addEventListener("hashchange", () => moved?.(...place()) || show());
addEventListener("token-needed", signIn);
// A file dropped beside its target would otherwise replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(
    name,
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );
}
onEvent("reset", show);
show();

// Who is signed in at this browser, and the lock over the page while nobody is.

import { ANSWER_MILLISECONDS, holdRequests, request } from "./api.js";
import { field, fill, form, h } from "./dom.js";
import { icon } from "./icons.js";
import { explained } from "./messages.js";
import { languageButton } from "./preferences.js";
import { t } from "./wording.js";

export const session = {};

const windows = new BroadcastChannel("session");
let lock = null;
let worker;

/** Resolves once somebody is signed in. */
export async function refreshSession() {
  const present = await request("GET", "/session", {
    signal: AbortSignal.timeout(ANSWER_MILLISECONDS),
  });
  // What one person left unsaved must not be saved in the next one's name.
  if (present.signed_in && worker !== undefined && worker !== present.person) return startAfresh();
  Object.assign(session, present);
  if (!present.signed_in) return signIn();
  worker = present.person;
  lock?.open();
}

/** Over the present page, so that whatever has not been saved yet is still there afterwards. */
export function signIn() {
  lock ??= locked();
  return lock.opened;
}

export async function signOut() {
  await request("DELETE", "/session");
  windows.postMessage("changed");
  startAfresh();
}

function startAfresh() {
  holdRequests(true);
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), { capture: true });
  location.reload();
  return new Promise(() => {});
}

function locked() {
  const { promise: opened, resolve } = Promise.withResolvers();
  const { title } = document;
  const dialog = h(
    "dialog.sign-in",
    {
      "aria-label": t("Sign in to the desk"),
      onclose: () => dialog.isConnected && dialog.showModal(),
    },
    signingIn(),
  );
  document.body.appendChild(dialog).showModal();
  document.title = "claimsift";
  document.querySelectorAll("video").forEach((player) => player.pause());
  holdRequests(true);
  const open = () => {
    dialog.remove();
    [lock, document.title] = [null, title];
    holdRequests(false);
    resolve();
  };
  return { opened, open };
}

function signingIn() {
  const token = h("input", {
    type: "password",
    required: true,
    autocomplete: "current-password",
    dir: "ltr",
  });
  const problem = h("p.problem", { role: "alert" });
  async function submit() {
    try {
      await request("POST", "/session", { body: { token: token.value } });
      windows.postMessage("changed");
      await refreshSession();
    } catch (failure) {
      fill(problem, explained(failure));
    }
  }
  const hint = session.has_people
    ? t(
        "Use the secret that you were given for your name. Whoever runs this desk can make a new one.",
      )
    : t("Whoever started this desk has its token.");
  return form(
    ".stack",
    submit,
    h("h1", icon("lock"), t("Sign in to the desk")),
    h("p.quiet", hint),
    field(session.has_people ? t("Secret") : t("Token"), token),
    problem,
    h("button.primary", t("Sign in")),
    languageButton(),
  );
}

// A hidden window has no event stream to tell it.
windows.onmessage = () => refreshSession().catch(() => {});

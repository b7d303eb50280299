// What the desk says about this browser: whether it is signed in, and the upload limits.

import { request } from "./api.js";
import { button, field, fill, form, h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./wording.js";

export const session = {};

let signingIn = null;

export async function refreshSession() {
  Object.assign(session, await request("GET", "/session"));
  if (!session.signed_in) await signIn();
}

/** Over the present page, so that whatever has not been saved yet is still there afterwards. */
export function signIn() {
  signingIn ??= new Promise((resolve) => {
    const token = h("input", { type: "password", required: true, autocomplete: "current-password", dir: "ltr" });
    const problem = h("p.problem", { role: "alert" });
    const submit = async () => {
      try {
        await request("POST", "/session", { body: { token: token.value } });
      } catch (failure) {
        return fill(problem, failure.status === 401 ? t("That is not this desk's token.") : failure.message);
      }
      dialog.remove();
      signingIn = null;
      resolve();
    };
    const dialog = h(
      "dialog.sign-in",
      { onclose: () => dialog.isConnected && dialog.showModal() },
      form(
        ".stack",
        submit,
        h("h2", icon("lock"), t("Sign in to the desk")),
        h("p.quiet", t("Whoever started this desk has its token.")),
        field(t("Token"), token),
        problem,
        h("button.primary", t("Sign in")),
      ),
    );
    document.body.appendChild(dialog).showModal();
  });
  return signingIn;
}

export function signOutButton() {
  const signOut = () => request("DELETE", "/session").then(() => location.reload());
  return session.has_token && button(".plain", signOut, t("Sign out"));
}

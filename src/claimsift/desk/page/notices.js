// Short messages in the corner, and questions in a dialog.

import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { explained } from "./messages.js";
import { t } from "./wording.js";

export function notify(message, symbol = "done") {
  const notice = h(`p.notice.${symbol}`, icon(symbol), h("span", message));
  notice.onclick = () => notice.remove();
  const notices = document.getElementById("notices");
  // Whatever is shown last lies on top, even of a dialog.
  if (document.querySelector("dialog[open]")) notices.togglePopover(false);
  notices.togglePopover(true);
  notices.append(notice);
  setTimeout(() => notice.remove(), symbol === "warning" ? 12_000 : 5000);
}

export const complain = (failure) => notify(explained(failure), "warning");

export function openDialog(heading, ...content) {
  const close = button(".plain.close", () => dialog.close(), icon("dismissed"));
  close.setAttribute("aria-label", t("Close"));
  const dialog = h(
    "dialog",
    { "aria-label": heading, onclose: () => dialog.remove() },
    h("h2", heading),
    content,
    close,
  );
  document.body.appendChild(dialog).showModal();
  return dialog;
}

/** Resolves to the chosen value, or to "". Each action is a value, a label and a tone. */
export function choose(heading, content, actions) {
  const buttons = actions.map(([value, label, tone]) => h(`button.${tone}`, { value }, label));
  const dialog = openDialog(
    heading,
    h(
      "form.stack",
      { method: "dialog" },
      content,
      h(
        "div.actions",
        button("", () => dialog.close(), t("Cancel")),
        buttons,
      ),
    ),
  );
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue)),
  );
}

/** Resolves to whether the person chose `action`. */
export async function ask(heading, content, action, tone = "danger") {
  return (await choose(heading, content, [["yes", action, tone]])) === "yes";
}

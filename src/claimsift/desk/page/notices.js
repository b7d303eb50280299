// Short messages in the corner, and questions in a dialog.

import { button, form, h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./wording.js";

export function notify(message, symbol = "done") {
  const notice = h(`p.notice.${symbol}`, icon(symbol), h("span", { dir: "auto" }, message));
  notice.onclick = () => notice.remove();
  document.getElementById("notices").append(notice);
  setTimeout(() => notice.remove(), symbol === "warning" ? 12_000 : 5000);
}

export const complain = (failure) => notify(failure.message, "warning");

export function openDialog(heading, ...content) {
  const close = button(".plain.close", () => dialog.close(), icon("dismissed"));
  close.setAttribute("aria-label", t("Close"));
  const dialog = h("dialog", { "aria-label": heading, onclose: () => dialog.remove() }, h("h2", heading), content, close);
  document.body.appendChild(dialog).showModal();
  return dialog;
}

/** Resolves to whether the person chose `action`. */
export function ask(heading, content, action, tone = "danger") {
  const buttons = h("div.actions", button("", () => dialog.close(), t("Cancel")), h(`button.${tone}`, action));
  const dialog = openDialog(heading, form(".stack", () => dialog.close("yes"), content, buttons));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

// A dialog that stays open, with all that was typed in it, until the desk has taken it.

import { button, fill, form, h } from "../dom.js";
import { explained } from "../messages.js";
import { openDialog } from "../notices.js";
import { t } from "../wording.js";
import { allSaved, randomKey } from "./saving.js";

/** `send(headers)` makes the request. Sent again unchanged, as after a lost answer, it counts once. */
export function askAndSend(heading, content, action, send) {
  const problem = h("p.problem", { role: "alert" });
  const submit = h("button.primary", action);
  let key = randomKey();

  async function attempt() {
    if (submit.ariaBusy === "true") return;
    submit.ariaBusy = true;
    fill(submit, h("span.spinner"), action);
    fill(problem);
    try {
      await allSaved();
      if (dialog.open) await send({ "Idempotency-Key": key });
      dialog.close();
    } catch (failure) {
      fill(problem, explained(failure));
    }
    submit.ariaBusy = false;
    fill(submit, action);
  }
  const dialog = openDialog(
    heading,
    form(
      ".stack",
      attempt,
      content,
      problem,
      h(
        "div.actions",
        button("", () => dialog.close(), t("Cancel")),
        submit,
      ),
    ),
  );
  dialog.addEventListener("input", () => (key = randomKey()));
  return dialog;
}

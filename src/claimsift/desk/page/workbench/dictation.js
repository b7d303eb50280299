// Adding to a live transcript by hand, and how to have a program do it.

import { address, request } from "../api.js";
import { button, form, h } from "../dom.js";
import { complain, openDialog } from "../notices.js";
import { session } from "../session.js";
import { t } from "../wording.js";

const RETRY_MILLISECONDS = 1500;
const ANSWER_MILLISECONDS = 15_000;

export function dictation(bench) {
  const path = `/live/${bench.transcript.id}`;
  const text = h("textarea", { dir: "auto", rows: 1, required: true, "aria-label": t("What was said"), placeholder: t("NAME: what was said") });
  const submit = h("button", t("Add"));
  const state = h("div", { role: "status" });

  async function add() {
    const said = text.value;
    // The desk knows the line by its key, so it counts once even if only the reply was lost.
    const body = { text: said, separate: true, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    submit.disabled = true;
    try {
      await sendUntilAnswered(path, body, () => (state.textContent = t("Not added yet. Trying again…")));
      // Typing may have gone on meanwhile.
      if (text.value.startsWith(said)) text.value = text.value.slice(said.length);
    } catch (failure) {
      complain(failure);
    }
    state.textContent = "";
    submit.disabled = false;
  }

  const element = h("div.dictation", form(".row", add, text, submit), state, button(".link", () => explain(path), t("Send captions from a program")));
  text.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    submit.click();
  };
  const draw = () => (element.hidden = !bench.transcript.live);
  bench.on("transcript", draw);
  draw();
  return element;
}

async function sendUntilAnswered(path, body, waiting) {
  for (;;) {
    const signal = AbortSignal.timeout(ANSWER_MILLISECONDS);
    try {
      return await request("POST", path, { body, signal });
    } catch (failure) {
      if (!failure.passing && !signal.aborted) throw failure;
    }
    waiting();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

function explain(path) {
  const token = session.has_token ? ' \\\n  -H "x-api-key: $CLAIMSIFT_TOKEN"' : "";
  openDialog(
    t("Send captions from a program"),
    h("p", t("Post each piece of text to this transcript:")),
    h("pre", { dir: "ltr" }, `curl ${location.origin}${address(path)}${token} \\\n  --json '{"text": "OKONDE: Crime has doubled."}'`),
    h("p", t("Or follow a growing caption file on the desk's computer, which starts a transcript of its own:")),
    h("pre", { dir: "ltr" }, "claimsift live captions.vtt"),
  );
}

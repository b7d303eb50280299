// Adding to a live transcript by hand, and how to have a program do it.

import { ANSWER_MILLISECONDS, address, request } from "../api.js";
import { button, form, h } from "../dom.js";
import { complain, openDialog } from "../notices.js";
import { session } from "../session.js";
import { t } from "../wording.js";
import { randomKey } from "./saving.js";

const RETRY_MILLISECONDS = 1500;
/** Among the drafts, in the place of a sentence. */
const LINE = { id: "live" };

export function dictation(bench) {
  const path = `/live/${bench.transcript.id}`;
  const text = h("textarea", {
    dir: "auto",
    rows: 1,
    required: true,
    "aria-label": t("What was said"),
    placeholder: t("NAME: what was said"),
  });
  const submit = h("button", t("Add"));
  const state = h("div", { role: "status" });

  const discard = button(".small", () => keep(null), t("Discard"));
  const draft = () => bench.drafts.of(LINE).line;

  /** `sent` is the line on its way, with the key by which it counts once however often it is sent. */
  function keep(line) {
    bench.drafts.keep(LINE, "line", line?.text || line?.sent ? line : null);
    draw();
  }

  async function add() {
    const sent = draft()?.sent ?? { text: text.value, key: randomKey() };
    keep({ text: text.value, sent });
    try {
      await sendUntilAnswered(
        path,
        { ...sent, separate: true },
        bench.signal,
        () => (state.textContent = t("Not added yet. Trying again…")),
      );
      state.textContent = "";
      // Typing may have gone on meanwhile.
      keep({
        text: text.value.startsWith(sent.text) ? text.value.slice(sent.text.length) : text.value,
      });
    } catch (failure) {
      if (bench.signal.aborted) return;
      state.textContent = "";
      keep({ text: text.value });
      complain(failure);
    }
  }

  function draw() {
    const [{ live }, { text: typed = "", sent } = {}] = [bench.transcript, draft()];
    if (text.value !== typed) text.value = typed;
    element.hidden = !live && !typed;
    submit.disabled = Boolean(sent) || !live;
    ended.hidden = live;
    help.hidden = !live;
  }

  const ended = h("p.row", t("The transcript has ended, so this line was not added."), discard);
  const help = button(".link", () => explain(path), t("Send captions from a program"));
  const element = h("div.dictation", form(".row", add, text, submit), state, ended, help);
  text.oninput = () => keep({ ...draft(), text: text.value });
  text.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    submit.click();
  };
  bench.on("transcript", draw);
  draw();
  if (draft()?.sent) add();
  return element;
}

async function sendUntilAnswered(path, body, leaving, waiting) {
  for (;;) {
    try {
      return await request("POST", path, {
        body,
        signal: AbortSignal.any([leaving, AbortSignal.timeout(ANSWER_MILLISECONDS)]),
      });
    } catch (failure) {
      if (!failure.passing) throw failure;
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
    h(
      "pre",
      { dir: "ltr" },
      `curl ${location.origin}${address(path)}${token} \\\n  --json '{"text": "OKONDE: Crime has doubled."}'`,
    ),
    h(
      "p",
      t(
        "Or follow a growing caption file on the desk's computer, which starts a transcript of its own:",
      ),
    ),
    h("pre", { dir: "ltr" }, "claimsift live captions.vtt"),
  );
}

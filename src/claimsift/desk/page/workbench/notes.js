// The thread of notes on the open claim.

import { button, fill, form, h } from "../dom.js";
import { icon } from "../icons.js";
import { complain } from "../notices.js";
import { session } from "../session.js";
import { moment, t } from "../wording.js";
import { takeDecision } from "./deciding.js";
import { save, unsaved } from "./saving.js";

/** Any more would push the evidence out of sight. */
const LATEST_SHOWN = 2;

/** `beside` shares the row of the box. */
export function thread(bench, beside) {
  const list = h("ol.notes", { "aria-label": t("Notes") });
  const earlier = button(".link", () => {
    whole = true;
    draw();
    box.focus();
  });
  const box = h("textarea", {
    name: "note",
    dir: "auto",
    rows: 1,
    maxlength: 10000,
    "aria-label": t("Note"),
    placeholder: t("Add a note"),
  });
  const submit = h("button", t("Add"));
  let whole, drawn;

  function change(sentence, method, ending, body, more) {
    const send = (headers) => bench.request(method, sentence, ending, { body, headers });
    const refused = (failure) => {
      complain(failure);
      bench.emit("changed", sentence);
    };
    save({
      sentence,
      send,
      saved: (stored) => takeDecision(bench, sentence, stored),
      refused,
      ...more,
    });
    bench.emit("changed", sentence);
  }

  function add() {
    const [sentence, text] = [bench.current, box.value.trim()];
    if (!text) return;
    bench.drafts.keep(sentence, "note", null);
    change(
      sentence,
      "POST",
      "/notes",
      { text },
      {
        part: "notes",
        shown: { text, by: session.person },
        keep: () => bench.drafts.restore(sentence, "note", { text }),
      },
    );
    box.focus();
  }

  function note({ id, text, by, at }) {
    const remove = () => {
      change(bench.current, "DELETE", `/notes/${id}`);
      box.focus();
    };
    const removable = id != null && (!by || by === session.person);
    return h(
      "li",
      h("p.quiet", h("bdi.who", by), id == null ? t("Not saved yet") : at && h("time", moment(at))),
      h("p.words", { dir: "auto" }, text),
      removable &&
        Object.assign(button(".plain", remove, icon("remove")), {
          ariaLabel: t("Remove this note"),
          title: t("Remove this note"),
        }),
    );
  }

  function draw() {
    const sentence = bench.current;
    if (!sentence) return;
    const notes = [...bench.decisionOn(sentence).notes, ...unsaved(sentence, "notes")];
    const shown = whole ? notes : notes.slice(-LATEST_SHOWN);
    if (drawn !== (drawn = JSON.stringify(shown))) fill(list, shown.map(note));
    earlier.hidden = shown.length === notes.length;
    earlier.textContent = t("Earlier notes: {count}", { count: notes.length - shown.length });
    const typed = bench.drafts.of(sentence).note?.text ?? "";
    if (box.value !== typed) box.value = typed;
    submit.hidden = !typed;
  }

  box.oninput = () => {
    bench.drafts.keep(bench.current, "note", box.value ? { text: box.value } : null);
    bench.emit("changed", bench.current);
  };
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    add();
  };
  bench.on("selected", () => (whole = false));
  bench.on("selected touched", draw);
  return h("div.thread", earlier, list, form(".row.writing", add, box, submit, beside));
}

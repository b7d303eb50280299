// The keyboard. One table both runs the keys and explains them.

import { h } from "../dom.js";
import { openDialog } from "../notices.js";
import { t } from "../wording.js";
import { askToFix, askToReword } from "./correcting.js";
import { toggleMine, togglePromotion, toggleStatus } from "./deciding.js";
import { openExports } from "./exporting.js";
import { undoMyLast } from "./log.js";
import { askForEvidence } from "./pins.js";
import { step } from "./sifting.js";
import { askForSpeaker } from "./speakers.js";

const onClaim = (act) => (bench) => bench.current && act(bench, bench.current);

const KEYS = [
  [
    t("Move"),
    [
      ["j", t("Next claim"), (bench) => step(bench, 1)],
      ["k", t("Previous claim"), (bench) => step(bench, -1)],
      ["J", t("Next sentence"), (bench) => stepSentence(bench, 1)],
      ["K", t("Previous sentence"), (bench) => stepSentence(bench, -1)],
      [
        "l",
        t("Play or pause the recording"),
        onClaim((bench) => bench.emit("play", bench.current)),
      ],
      ["/", t("Find words"), (_, view) => view.querySelector("[name=words]").focus()],
    ],
  ],
  [
    t("Decide"),
    [
      ["c", t("To check"), onClaim((bench) => toggleStatus(bench, "check"))],
      ["d", t("Done"), onClaim((bench) => toggleStatus(bench, "done"))],
      ["x", t("Dismiss"), onClaim((bench) => toggleStatus(bench, "dismissed"))],
      ["p", t("Promote to a claim"), onClaim(togglePromotion)],
      ["a", t("Assign it to yourself"), onClaim(toggleMine)],
      ["n", t("Add a note"), (_, view) => view.querySelector("[name=note]").focus()],
      ["g", t("Give your rating"), onClaim((bench) => bench.emit("rate"))],
      ["u", t("Undo your last change"), undoMyLast],
    ],
  ],
  [
    t("Evidence"),
    [
      ["m", t("Next match"), (_, view) => stepMatch(view, 1)],
      ["M", t("Previous match"), (_, view) => stepMatch(view, -1)],
      ["r", t("Reject or restore the match"), () => inMatch(".reject")?.click()],
      ["1", t("Supports"), () => setStance("supports")],
      ["2", t("Opposes"), () => setStance("opposes")],
      ["3", t("Neutral"), () => setStance("neutral")],
      ["i", t("Add evidence"), onClaim(askForEvidence)],
    ],
  ],
  [
    t("Edit"),
    [
      ["w", t("Reword the claim"), onClaim(askToReword)],
      ["f", t("Fix a word"), onClaim(askToFix)],
      ["s", t("Change the speaker"), onClaim(askForSpeaker)],
    ],
  ],
  [
    t("Other"),
    [
      ["e", t("Export"), openExports],
      ["?", t("Keys"), showKeys],
      ["Escape", t("Leave a field, or close the claim"), (bench) => bench.select(null)],
    ],
  ],
];
const ACTIONS = new Map(KEYS.flatMap(([, keys]) => keys.map(([key, , act]) => [key, act])));
const REPEATING = new Set("jkJKmM");

export function listenForKeys(bench, view) {
  addEventListener(
    "keydown",
    (event) => {
      const { target, ctrlKey, metaKey, altKey, repeat } = event;
      if (
        ctrlKey ||
        metaKey ||
        altKey ||
        !view.isConnected ||
        document.querySelector("dialog[open]")
      )
        return;
      const key = target.closest(".claims ol")
        ? ({ ArrowDown: "j", ArrowUp: "k" }[event.key] ?? keyOf(event))
        : keyOf(event);
      if (target.matches("textarea, input:not([type=range], [type=file])")) {
        if (key !== "Escape" && !(key === "Enter" && target.matches("input"))) return;
        target.blur();
      } else if (target.matches("select")) {
        // A list takes letters as its own, to find an option.
        if (key !== "Escape") return;
        target.blur();
      } else if (!ACTIONS.has(key)) return;
      else if (!repeat || REPEATING.has(key)) ACTIONS.get(key)(bench, view);
      event.preventDefault();
    },
    { signal: bench.signal },
  );
}

/** On an Arabic layout, the key in the same place. Caps Lock changes nothing. */
function keyOf({ key, code, shiftKey }) {
  const place =
    /^[ -~]+$/.test(key) && !code.startsWith("Digit") ? key : code.replace(/^Key|^Digit/, "");
  if (place === "Slash") return shiftKey ? "?" : "/";
  if (key === "/" || key === "?") return key;
  return /^[a-z]$/i.test(place) ? (shiftKey ? place.toUpperCase() : place.toLowerCase()) : place;
}

function stepSentence(bench, direction) {
  const next = bench.sentences[bench.current ? bench.current.index + direction : 0];
  if (next) bench.select(next);
}

function stepMatch(view, direction) {
  const matches = [...view.querySelectorAll(".match[data-key]")];
  const at = matches.indexOf(document.activeElement.closest(".match"));
  matches.at(at < 0 ? Math.min(direction, 0) : (at + direction) % matches.length)?.focus();
}

const inMatch = (selector) => document.activeElement.closest(".match")?.querySelector(selector);

function setStance(stance) {
  const chooser = inMatch("select");
  if (chooser) Object.assign(chooser, { value: stance }).dispatchEvent(new Event("change"));
}

export function showKeys() {
  const caps = (key) =>
    /^[A-Z]$/.test(key) ? ["Shift", key] : [key === "Escape" ? "Esc" : key.toUpperCase()];
  const line = ([key, label]) =>
    h(
      "div",
      h("dt", label),
      h(
        "dd",
        { dir: "ltr" },
        caps(key).map((cap) => h("kbd", cap)),
      ),
    );
  const groups = KEYS.map(([title, keys]) => h("section", h("h3", title), h("dl", keys.map(line))));
  openDialog(t("Keys"), h("div.keys", groups)).classList.add("wide");
}

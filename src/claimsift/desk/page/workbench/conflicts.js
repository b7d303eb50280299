// When somebody else changed the same thing first: both versions, and the choice between them.

import { h, writtenIn } from "../dom.js";
import { choose } from "../notices.js";
import { t } from "../wording.js";
import { fieldName, valueName } from "./fields.js";

/**
 * Resolves to "mine", "theirs", or "" if the question is closed.
 * `now` and `wanted` hold the fields; `about` is the text that they are about.
 */
export function askWhose({ fields, by }, about, now, wanted) {
  const row = (name) =>
    h(
      "tr",
      h("th", { scope: "row" }, fieldName(name)),
      [now, wanted].map((side) => h("td", h("bdi", valueName(name, side[name])))),
    );
  const corrected = fields.includes("text");
  const heading = corrected
    ? t("The sentence was corrected meanwhile")
    : by
      ? t("{name} changed this first", { name: by })
      : t("This was changed in another window");
  const versions = [
    // The focus is not on a button, which somebody who is typing a space would press.
    h(
      "blockquote.serif",
      { ...writtenIn(about), tabindex: -1, autofocus: true },
      about.text ?? about.claim,
    ),
    h(
      "table.versions",
      h("tr", h("td"), h("th", t("Now")), h("th", t("Yours, not saved"))),
      Object.keys(wanted).map(row),
    ),
  ];
  return choose(heading, versions, [
    ["theirs", t("Leave it as it is"), "leave"],
    ["mine", t("Use mine"), "primary"],
  ]);
}

/** The values that a change replaces, by which the desk knows whether it was based on an old state. */
export const seenOf = (state, changes) =>
  Object.fromEntries(Object.keys(changes).map((name) => [name, state[name]]));

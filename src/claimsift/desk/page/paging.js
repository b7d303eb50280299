// A long list that comes a page at a time, and stays as the desk has it now.

import { button, h } from "./dom.js";
import { refreshing } from "./refreshing.js";
import { t } from "./wording.js";

/**
 * Gives a function that asks and draws, for when the question has changed. After events of these
 * kinds it asks by itself, and draws only what is news, so that the focus stays where it is.
 */
export function keptCurrent(kinds, ask, draw, signal) {
  let question = 0;
  let drawn;
  async function load() {
    const asked = question;
    const answer = await ask();
    const content = JSON.stringify(answer);
    if (asked !== question || content === drawn) return;
    drawn = content;
    draw(answer);
  }
  // The banner says when the desk is out of reach.
  const now = refreshing(load, kinds, signal, () => {});
  return () => {
    [question, drawn] = [question + 1, null];
    return now();
  };
}

/** Where the last page begins, for a list that may have grown shorter. */
export const lastPage = (count, size) => Math.max(0, Math.ceil(count / size) - 1) * size;

/** Nothing, if one page holds it all. `go` is given how many to skip. */
export function pager(count, skip, size, go) {
  const turn = (label, to, disabled) =>
    Object.assign(
      button(".small", () => go(to), label),
      { disabled },
    );
  const place = t("{first} to {last} of {count}", {
    first: Math.min(skip + 1, count),
    last: Math.min(skip + size, count),
    count,
  });
  return (
    (count > size || skip > 0) &&
    h(
      "div.pager",
      turn(t("Previous"), skip - size, !skip),
      h("span.quiet", place),
      turn(t("Next"), skip + size, skip + size >= count),
    )
  );
}

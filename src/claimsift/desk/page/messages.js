// The desk's errors and warnings, in the page's language.

import { h } from "./dom.js";
import { catalogue, filledIn, t } from "./wording.js";

/** `message` is in the page's language. `cause`, if there is one, is in English. */
export function plainly({ detail, code, values }, otherwise = t("The desk could not do that.")) {
  const entry = catalogue.messages[code];
  if (!entry) return { message: otherwise, cause: forPeople(detail) };
  return { message: filledIn(entry.text, values), cause: entry.cause && forPeople(detail) };
}

/** Without error numbers, and without advice that needs a terminal. */
function forPeople(detail) {
  const sentences = detail.replace(/\[(Errno|WinError) -?\d+\] /g, "").split(/(?<=[.?]) /);
  return sentences
    .filter((sentence) => !/(^|\s)--[a-z]|`|CLAIMSIFT_|pip install/.test(sentence))
    .join(" ");
}

/** For a Failure, or what `plainly` gives. */
export function explained({ message, cause }) {
  return h("span.explained", message, cause && h("small", { lang: "en", dir: "ltr" }, cause));
}

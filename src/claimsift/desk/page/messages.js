// The desk writes for programs and terminals, in English. This puts what it says in the page's words.
//
// An entry is {said, en, ar}. `said` is a stretch of the desk's own sentence, with a {name} for each
// part that varies; `en` and `ar` may use those names. With `cause`, the original is shown as well.

import { h } from "./dom.js";
import live from "./messages/live.js";
import monitoring from "./messages/monitoring.js";
import newsroom from "./messages/newsroom.js";
import people from "./messages/people.js";
import reading from "./messages/reading.js";
import shell from "./messages/shell.js";
import { filledIn, language, literally, t } from "./wording.js";

function pattern(said) {
  const parts = said.split(/\{(\w+)\}/).map((part, at) => (at % 2 ? `(?<${part}>.+?)` : literally(part)));
  return new RegExp(parts.join("") + (said.endsWith("}") ? "$" : ""), "s");
}

const KNOWN = [live, monitoring, newsroom, people, reading, shell].flat().map((entry) => ({ ...entry, pattern: pattern(entry.said) }));

/** `message` is in the page's language. `cause`, if there is one, is in English. */
export function plainly(said, otherwise = t("The desk could not do that.")) {
  const fits = KNOWN.map((entry) => ({ entry, match: entry.pattern.exec(said) })).filter(({ match }) => match);
  // One message may quote another, which then comes later in it.
  const [best] = fits.sort((a, b) => a.match.index - b.match.index || b.entry.said.length - a.entry.said.length);
  if (!best) return { message: otherwise, cause: forPeople(said) };
  return { message: filledIn(best.entry[language], best.match.groups), cause: best.entry.cause && forPeople(said) };
}

/** Without error numbers, and without advice that needs a terminal. */
function forPeople(said) {
  const sentences = said.replace(/\[(Errno|WinError) -?\d+\] /g, "").split(/(?<=[.?]) /);
  return sentences.filter((sentence) => !/(^|\s)--[a-z]|`|CLAIMSIFT_|pip install/.test(sentence)).join(" ");
}

/** For a value that the desk did not accept. Its own words name fields and patterns. */
export function inPlaceOf({ kind, limit }, said) {
  if (kind === "string_too_long") return t("One of the texts is too long: the limit is {limit} characters.", { limit });
  if (kind === "too_long") return t("That is too many at once: the limit is {limit}.", { limit });
  if (kind.startsWith("date")) return t("That is not a date. Choose one from the calendar.");
  if (kind.startsWith("int") || /_than/.test(kind)) return t("The desk has nothing with that number. Check the address.");
  return plainly(said, t("Something is missing, or is not written as the desk expects. Check what you entered.")).message;
}

/** For a Failure, or what `plainly` gives. */
export function explained({ message, cause }) {
  return h("span.explained", message, cause && h("small", { lang: "en", dir: "ltr" }, cause));
}

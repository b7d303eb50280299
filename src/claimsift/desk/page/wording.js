// The page's own words. English is the key, and the desk's catalogue has the other languages.

const chosen = localStorage.getItem("language") ?? navigator.language.slice(0, 2);
export const language = chosen === "ar" ? "ar" : "en";

export const catalogue = await (await fetch(`/page/wording/${language}.json`)).json();

export const t = (english, values) => filledIn(catalogue.phrases[english] ?? english, values);

export function filledIn(text, values = {}) {
  // Isolated, so that a name in the other script does not reorder the words around it.
  const isolated = (value) => (typeof value === "number" ? number(value) : `\u2068${value}\u2069`);
  return text.replace(/\{(\w+)(?::[^}]*)?\}/g, (_, name) => isolated(values[name]));
}

export const number = (value) => value.toLocaleString("en");

export function clock(seconds) {
  if (seconds == null) return null;
  const whole = new Date(Math.floor(seconds) * 1000).toISOString();
  const hours = Math.floor(seconds / 3600);
  return hours ? `${hours}:${whole.slice(14, 19)}` : whole.slice(14, 19).replace(/^0/, "");
}

export function moment(iso) {
  const options = { dateStyle: "medium", timeStyle: "short", numberingSystem: "latn" };
  return new Date(iso).toLocaleString(language, options);
}

export const decimal = (score) => score.toFixed(2);

/** For use in a regular expression. */
export const literally = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

export const fileName = (path) => path.split(/[/\\]/).pop();

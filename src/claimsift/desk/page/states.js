// What a part of the page shows in place of its content.

import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { explained } from "./messages.js";
import { t } from "./wording.js";

export function empty(symbol, heading, ...more) {
  return h(
    "div.state",
    icon(symbol),
    h("h3", heading),
    more.map((part) => (typeof part === "string" ? h("p", part) : part)),
  );
}

export function loading(what) {
  return h("div.state.loading", { role: "status" }, h("span.spinner"), h("p", what));
}

export function failed(heading, failure, again) {
  const remedy =
    failure.status === 404
      ? h("a", { href: "#/" }, t("Back to the transcripts"))
      : button("", again, t("Try again"));
  return h(
    "div.state.failed",
    { role: "alert" },
    icon("warning"),
    h("h2", heading),
    h("p", explained(failure)),
    remedy,
  );
}

// The bar at the top of every page, with the latest live claim and the state of the connection.

import { button, fill, h, writtenIn } from "./dom.js";
import { icon } from "./icons.js";
import { complain } from "./notices.js";
import { languageButton, themeButton } from "./preferences.js";
import { CLAIM_SCORE } from "./scores.js";
import { session, signOut } from "./session.js";
import { onEvent } from "./stream.js";
import { t } from "./wording.js";

const SECTIONS = {
  "": t("Transcripts"),
  inbox: t("Inbox"),
  board: t("Board"),
  library: t("Library"),
  following: t("Following"),
  try: t("Try a claim"),
};
/** On a phone, these are in the menu. */
const LESSER = ["following", "try"];

const ticker = h("a.ticker", { hidden: true });

export function showMasthead(section) {
  const link = (name) =>
    h(
      LESSER.includes(name) ? "a.lesser" : "a",
      { href: `#/${name}`, "aria-current": name === section ? "page" : null },
      SECTIONS[name],
    );
  const person = session.person && h("span.me", icon("person"), h("bdi", session.person));
  const leave =
    session.has_token && button(".plain", () => signOut().catch(complain), t("Sign out"));
  document.title = `${SECTIONS[section]} · claimsift`;
  fill(
    document.getElementById("masthead"),
    h(
      "a.brand",
      { href: "#/", "aria-label": "claimsift" },
      h("img", { src: "/page/icon.svg", alt: "" }),
      h("span", "claimsift"),
    ),
    h("nav", { "aria-label": t("Parts of the desk") }, Object.keys(SECTIONS).map(link)),
    ticker,
    h("button.plain.menu", { popovertarget: "menu", "aria-label": t("Menu") }, icon("more")),
    h(
      "div",
      { id: "menu", popover: true },
      LESSER.map(link),
      h("a", { href: "/docs", target: "_blank" }, "API"),
      themeButton,
      languageButton(),
      person,
      leave,
    ),
  );
  if (isOpen(ticker.dataset.transcript)) ticker.hidden = true;
}

const isOpen = (transcript) =>
  location.hash.split("/").slice(1, 3).join() === `transcripts,${transcript}`;

onEvent("sentence", (sentence) => {
  if (sentence.score < CLAIM_SCORE || isOpen(sentence.transcript)) return;
  ticker.href = `#/transcripts/${sentence.transcript}/${sentence.index}`;
  ticker.dataset.transcript = sentence.transcript;
  ticker.hidden = false;
  fill(
    ticker,
    h("span.tag.live", icon("live"), t("New claim")),
    h("span.words", writtenIn(sentence), sentence.text),
  );
});
onEvent("deleted", ({ id }) => (ticker.hidden ||= ticker.dataset.transcript === String(id)));

const offline = document.getElementById("offline");
onEvent("ready", () => (offline.hidden = true));
onEvent("lost", () => {
  if (offline.hidden)
    fill(
      offline,
      icon("warning"),
      t("The connection to the desk is lost. Reconnecting; nothing will be missed."),
    );
  offline.hidden = false;
});

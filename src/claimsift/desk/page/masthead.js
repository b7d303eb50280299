// The bar at the top of every page, with the latest live claim and the state of the connection.

import { button, fill, h, writtenIn } from "./dom.js";
import { icon } from "./icons.js";
import { CLAIM_SCORE } from "./scores.js";
import { signOutButton } from "./session.js";
import { onEvent } from "./stream.js";
import { language, switchLanguage, t } from "./wording.js";

const ticker = h("a.ticker", { hidden: true });

export function showMasthead(section) {
  const link = (name, href, label) => h("a", { href, "aria-current": name === section && "page" }, label);
  const other = language === "ar" ? h("span", { lang: "en" }, "English") : h("span", { lang: "ar" }, "العربية");
  fill(
    document.getElementById("masthead"),
    h("a.brand", { href: "#/" }, h("img", { src: "/page/icon.svg", alt: "" }), h("span", "claimsift")),
    h("nav", link("transcripts", "#/", t("Transcripts")), link("library", "#/library", t("Library")), link("try", "#/try", t("Try a claim"))),
    ticker,
    h("div.more", h("a", { href: "/docs", target: "_blank" }, "API"), button(".plain", switchLanguage, other), signOutButton()),
  );
  if (isOpen(ticker.dataset.transcript)) ticker.hidden = true;
}

const isOpen = (transcript) => location.hash.split("/").slice(1, 3).join() === `transcripts,${transcript}`;

onEvent("sentence", (sentence) => {
  if (sentence.score < CLAIM_SCORE || isOpen(sentence.transcript)) return;
  ticker.href = `#/transcripts/${sentence.transcript}/${sentence.index}`;
  ticker.dataset.transcript = sentence.transcript;
  ticker.hidden = false;
  fill(ticker, h("span.tag.live", icon("live"), t("New claim")), h("span.words", writtenIn(sentence), sentence.text));
});

const offline = document.getElementById("offline");
onEvent("ready", () => (offline.hidden = true));
onEvent("lost", () => {
  fill(offline, icon("warning"), t("The connection to the desk is lost. Reconnecting; nothing will be missed."));
  offline.hidden = false;
});

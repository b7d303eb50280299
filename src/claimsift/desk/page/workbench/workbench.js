// The view of one transcript, put together from its panes.

import { request } from "../api.js";
import { button, fill, h } from "../dom.js";
import { empty } from "../states.js";
import { t } from "../wording.js";
import { Bench } from "./bench.js";
import { speakerChart, timeline } from "./charts.js";
import { claimList } from "./claims.js";
import { detail } from "./detail.js";
import { filters } from "./filters.js";
import { followWords } from "./finding.js";
import { heading } from "./heading.js";
import { listenForKeys } from "./keys.js";
import { followNews } from "./news.js";
import { isRoomy, keepFilter, keepInAddress } from "./place.js";
import { followPeople } from "./presence.js";
import { player } from "./recording.js";
import { listed } from "./sifting.js";
import { transcriptPane } from "./transcript.js";

export async function workbench(signal, id, index) {
  const whole = await request("GET", `/transcripts/${Number(id) || 0}`, { signal });
  const bench = new Bench(whole, signal);
  keepFilter(bench);
  keepInAddress(bench);
  followWords(bench);
  const element = h(
    "div.workbench",
    { "data-pane": "claims" },
    heading(bench),
    h("div.overview", timeline(bench), speakerChart(bench)),
    filters(bench),
    h(
      "div.tabs",
      tab("claims", t("Claims")),
      tab("transcript", t("Transcript")),
      tab("overview", t("Timeline")),
    ),
    transcriptPane(bench),
    claimList(bench),
    detail(bench),
    player(bench),
  );

  function tab(pane, label) {
    const choose = () => {
      element.dataset.pane = pane;
      for (const other of element.querySelectorAll(".tabs button"))
        other.ariaPressed = other === own;
    };
    const own = Object.assign(button("", choose, label), { ariaPressed: pane === "claims" });
    return own;
  }

  // Where the claim takes the place of the list, the focus goes with it, there and back.
  let opener;
  bench.on("selected", (sentence) => {
    const focused = document.activeElement;
    element.classList.toggle("open", Boolean(sentence));
    if (!element.contains(focused) || focused.checkVisibility()) return;
    if (sentence) opener = focused;
    (sentence ? element.querySelector(".detail .said") : opener)?.focus();
  });
  followNews(
    bench,
    () =>
      element.isConnected &&
      fill(
        element.parentNode,
        empty(
          "remove",
          t("This transcript has been deleted"),
          h("a", { href: "#/" }, t("Back to the transcripts")),
        ),
      ),
  );
  followPeople(bench);
  addEventListener("beforeunload", (event) => bench.drafts.any && event.preventDefault(), {
    signal,
  });
  listenForKeys(bench, element);

  function moved(name, other, place) {
    if (name !== "transcripts" || other !== id || !element.isConnected) return false;
    if ((bench.sentences[place] ?? null) !== bench.current) bench.select(bench.sentences[place]);
    return true;
  }
  // Where the claim would cover the list, the list comes first.
  const shown = () =>
    bench.select(bench.sentences[Number(index)] ?? (isRoomy() ? listed(bench)[0] : null));
  return { element, lastEvent: whole.last_event, shown, moved };
}

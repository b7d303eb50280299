// The view of one transcript, put together from its panes.

import { request } from "../api.js";
import { button, fill, h } from "../dom.js";
import { empty } from "../states.js";
import { onEvent } from "../stream.js";
import { t } from "../wording.js";
import { Bench } from "./bench.js";
import { speakerChart, timeline } from "./charts.js";
import { claimList } from "./claims.js";
import { detail } from "./detail.js";
import { filters } from "./filters.js";
import { heading } from "./heading.js";
import { listenForKeys } from "./keys.js";
import { transcriptPane } from "./transcript.js";

export async function workbench(signal, id, index) {
  const whole = await request("GET", `/transcripts/${Number(id) || 0}`, { signal });
  const bench = new Bench(whole, signal);
  const element = h(
    "div.workbench",
    { "data-pane": "claims" },
    heading(bench),
    h("div.overview", timeline(bench), speakerChart(bench)),
    filters(bench),
    h("div.tabs", tab("claims", t("Claims")), tab("transcript", t("Transcript"))),
    transcriptPane(bench),
    claimList(bench),
    detail(bench),
  );

  function tab(pane, label) {
    const choose = () => {
      element.dataset.pane = pane;
      for (const other of element.querySelectorAll(".tabs button")) other.ariaPressed = other === own;
    };
    const own = Object.assign(button("", choose, label), { ariaPressed: pane === "claims" });
    return own;
  }

  const own = (listener) => (data) => (data.transcript ?? data.id) === bench.transcript.id && listener(data);
  for (const kind of ["sentence", "evidence", "decision"]) onEvent(kind, own((sentence) => bench.receive(sentence)), signal);
  onEvent("transcript", own((transcript) => bench.emit("transcript", (bench.transcript = transcript))), signal);
  const gone = () => empty("remove", t("This transcript has been deleted"), h("a", { href: "#/" }, t("Back to the transcripts")));
  onEvent("deleted", own(() => fill(element.parentNode, gone())), signal);
  bench.on("selected", (sentence) => element.classList.toggle("open", Boolean(sentence)));
  listenForKeys(bench, element);

  // Where the claim would cover the list, the list comes first.
  const roomy = matchMedia("(min-width: 68rem)").matches;
  const shown = () => bench.select(bench.sentences[Number(index)] ?? (roomy ? bench.listed()[0] : null));
  return { element, lastEvent: whole.last_event, shown };
}

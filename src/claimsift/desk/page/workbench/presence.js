// Who else is at the desk, and which claims they have open.

import { request } from "../api.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { session } from "../session.js";
import { onEvent } from "../stream.js";
import { language, t } from "../wording.js";
import { randomKey } from "./saving.js";

const SETTLE_MILLISECONDS = 300;
const RENEW_MILLISECONDS = 15_000;
const thisWindow = randomKey();

/** Nothing here is worth a complaint: the page says when the connection is lost, and the next report makes up for it. */
const quietly = (asking, use) => asking.then(use, () => {});

export function followPeople(bench) {
  const { signal, transcript } = bench;
  let timer;

  function see({ viewers }) {
    // Without a sign-in there is one person, however many windows.
    const isOther = ({ window, by }) =>
      session.has_token && window !== thisWindow && !(by && by === session.person);
    bench.viewers = viewers.filter(
      (viewer) => viewer.transcript === transcript.id && isOther(viewer),
    );
    bench.emit("viewers");
  }
  function report() {
    clearTimeout(timer);
    const here = bench.current && !document.hidden && !signal.aborted;
    quietly(
      request("PUT", "/presence", {
        body: {
          window: thisWindow,
          ...(here && { transcript: transcript.id, index: bench.current.index }),
        },
      }),
      see,
    );
    if (here) timer = setTimeout(report, RENEW_MILLISECONDS);
  }
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(report, SETTLE_MILLISECONDS);
  };
  const askWho = () =>
    quietly(request("GET", "/people", { signal }), ({ people }) =>
      bench.emit(
        "people",
        (bench.people = people.filter(({ revoked }) => !revoked).map(({ name }) => name)),
      ),
    );

  bench.on("selected revised", soon);
  document.addEventListener("visibilitychange", report, { signal });
  signal.addEventListener("abort", report);
  onEvent("ready", soon, signal);
  onEvent("presence", see, signal);
  onEvent("people", askWho, signal);
  askWho();
}

/** The names of those who have it open, or "". */
export function viewersOf(bench, sentence) {
  const names = bench.viewers
    .filter(({ index }) => index === sentence.index)
    .map(({ by }) => by ?? t("Somebody else"));
  return [...new Set(names)].join(language === "ar" ? "، " : ", ");
}

export function company(bench) {
  const element = h("p.company", { role: "status" });
  let drawn;
  bench.on("selected viewers", () => {
    const names = bench.current && viewersOf(bench, bench.current);
    element.title = names ?? "";
    if (drawn !== (drawn = names))
      fill(element, names && [icon("eye"), h("span", t("Here too: {names}", { names }))]);
  });
  return element;
}

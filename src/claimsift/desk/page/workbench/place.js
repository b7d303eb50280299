// What the browser remembers of a transcript: the open claim in the address, and the filter.

import { storageKey } from "./drafts.js";

/** Whether an open claim has room beside the transcript and the list. */
export const isRoomy = () => matchMedia("(min-width: 68rem)").matches;

/** Where a claim takes the place of the list, opening it is a step that Back takes back. */
export function keepInAddress(bench) {
  const addressOf = (sentence) => `#${bench.path}${sentence ? `/${sentence.index}` : ""}`;
  bench.on("selected revised", () => {
    const [sentence, address] = [bench.current, addressOf(bench.current)];
    if (location.hash === address || bench.signal.aborted) return;
    if (!sentence && history.state?.overList) history.back();
    else if (location.hash === addressOf(null) && !isRoomy())
      history.pushState({ overList: true }, "", address);
    else history.replaceState(history.state, "", address);
  });
}

/** For as long as the tab is open, so that it survives Back and a reload. */
export function keepFilter(bench) {
  const key = storageKey("filter", bench.transcript);
  Object.assign(bench.filter, JSON.parse(sessionStorage.getItem(key)));
  bench.on("filter", () => sessionStorage.setItem(key, JSON.stringify(bench.filter)));
}

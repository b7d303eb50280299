// Finding words in the transcript, as the board's search does.

import { request } from "../api.js";
import { complain } from "../notices.js";

const TYPING_MILLISECONDS = 120;

/** Keeps `bench.found` as the desk has it for the filter's words. */
export function followWords(bench) {
  let timer, asked;
  let asking = new AbortController();

  async function find() {
    asking.abort();
    asking = new AbortController();
    const [text, signal] = [
      bench.filter.words.trim(),
      AbortSignal.any([bench.signal, asking.signal]),
    ];
    try {
      const answer =
        text && (await request("GET", `${bench.path}/found`, { query: { text }, signal }));
      bench.found = answer ? new Map(answer.sentences.map(({ id, words }) => [id, words])) : null;
      bench.emit("found");
      bench.emit("filter");
    } catch (failure) {
      if (!signal.aborted) complain(failure);
    }
  }

  function soon() {
    clearTimeout(timer);
    timer = setTimeout(find, TYPING_MILLISECONDS);
  }

  bench.on("filter", () => asked !== (asked = bench.filter.words) && soon());
  bench.on("added revised", () => bench.filter.words && soon());
  if (bench.filter.words) soon();
}

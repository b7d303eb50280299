// Keeping a view current by asking again, without disturbing whoever is reading it.

import { onEvent } from "./stream.js";

const SOON_MILLISECONDS = 1500;
// So that open pages take a small share of a desk that is busy with a live debate.
const REST_PER_LOAD = 8;
const LONGEST_REST_MILLISECONDS = 20_000;

/**
 * `load` resolves to the milliseconds after which to ask again unprompted, or to nothing. Gives a
 * function that loads at once. No two loads overlap, so an old answer never replaces a newer one.
 */
export function refreshing(load, kinds, signal, failed) {
  let timer,
    running,
    again,
    due = Infinity,
    rest = 0;
  function after(wanted) {
    const milliseconds = Math.max(wanted, rest);
    if (Date.now() + milliseconds >= due) return;
    due = Date.now() + milliseconds;
    clearTimeout(timer);
    timer = setTimeout(
      () => (document.hidden ? (due = Infinity) : now().catch(() => {})),
      milliseconds,
    );
  }
  async function run() {
    try {
      let wait;
      do {
        again = false;
        const start = Date.now();
        wait = await load();
        rest = Math.min(REST_PER_LOAD * (Date.now() - start), LONGEST_REST_MILLISECONDS);
      } while (again);
      if (wait) after(wait);
    } catch (failure) {
      if (signal.aborted) throw failure;
      failed(failure);
      if (failure.passing) after(4 * SOON_MILLISECONDS);
      throw failure;
    } finally {
      running = null;
    }
  }
  function now() {
    clearTimeout(timer);
    due = Infinity;
    again = true;
    return (running ??= run());
  }
  // "ready" also comes when a hidden tab is shown again.
  for (const kind of [...kinds, "ready"]) onEvent(kind, () => after(SOON_MILLISECONDS), signal);
  signal.addEventListener("abort", () => clearTimeout(timer));
  return now;
}

/** Gives a function that shows items in `list`. One that has not changed keeps its element. */
export function listed(list, draw) {
  let drawn = new Map();
  return (items) => {
    drawn = new Map(
      items
        .map((item) => [JSON.stringify(item), item])
        .map(([key, item]) => [key, drawn.get(key) ?? draw(item)]),
    );
    const wanted = [...drawn.values()];
    const focused = list.contains(document.activeElement) && document.activeElement;
    const at = focused && [...list.children].findIndex((child) => child.contains(focused));
    for (const child of [...list.children]) if (!wanted.includes(child)) child.remove();
    wanted.forEach(
      (element, place) =>
        list.children[place] === element ||
        list.insertBefore(element, list.children[place] ?? null),
    );
    if (focused && document.activeElement !== focused) {
      (focused.isConnected
        ? focused
        : wanted[Math.min(at, wanted.length - 1)]?.querySelector("button, a")
      )?.focus({ preventScroll: true });
    }
  };
}

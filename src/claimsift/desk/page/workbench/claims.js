// The ranked list of claims.

import { batched, button, fill, h, select, writtenIn } from "../dom.js";
import { icon } from "../icons.js";
import { tag } from "../matches.js";
import { meter } from "../scores.js";
import { empty } from "../states.js";
import { clock, number, t } from "../wording.js";
import { STATUSES } from "./deciding.js";

const ROWS_AT_ONCE = 100;

export function claimList(bench) {
  const [list, after, count] = [h("ol"), h("div.after"), h("span.badge")];
  const rows = new Map();
  let room = ROWS_AT_ONCE;

  function draw() {
    const listed = bench.listed();
    room = Math.max(room, listed.indexOf(bench.current) + 1);
    const wanted = listed.slice(0, room).map(row);
    // Rows that stay are not touched, so that focus and scrolling survive each live sentence.
    const staying = new Set(wanted);
    for (const old of [...list.children]) if (!staying.has(old)) old.remove();
    wanted.forEach((each, at) => list.children[at] === each || list.insertBefore(each, list.children[at] ?? null));
    fill(count, number(listed.length));
    const ending = listed.length > room ? more : !listed.length && nothing(bench);
    if (after.firstChild !== ending) fill(after, ending);
  }

  function row(sentence) {
    if (!rows.has(sentence)) rows.set(sentence, h("li", button(".claim", () => bench.select(sentence), h("span.pin"), content(bench, sentence))));
    const own = rows.get(sentence).firstChild;
    own.firstChild.textContent = bench.rankOf(sentence);
    own.ariaCurrent = sentence === bench.current;
    own.tabIndex = sentence === (bench.current ?? sentence) ? 0 : -1;
    return own.parentNode;
  }

  const more = button("", () => ((room += ROWS_AT_ONCE), draw()), t("Show more"));
  bench.on("changed", (sentence) => rows.get(sentence)?.firstChild.lastChild.replaceWith(content(bench, sentence)));
  bench.on("added changed filter transcript", batched(draw));
  bench.on("selected", (sentence) => {
    const focused = list.contains(document.activeElement);
    draw();
    const own = rows.get(sentence)?.firstChild;
    own?.scrollIntoView({ block: "nearest" });
    if (focused) own?.focus();
  });
  const orders = [["score", t("Highest score first")], ["spoken", t("As spoken")], ["newest", t("Newest first")]];
  const order = select(orders, bench.filter.order, { "aria-label": t("Order"), oninput: ({ target }) => bench.setFilter({ order: target.value }) });
  return h("section.pane.claims", h("header", h("h2", t("Claims"), count), order), h("div.scroller", list, after));
}

function content(bench, sentence) {
  const { status, promoted, note } = bench.decisionOn(sentence);
  const { fact_checks = [], supports, opposes, tables = [] } = sentence.found ?? {};
  const rating = fact_checks[0]?.rating;
  return h(
    "span.content",
    { "data-status": status },
    h("span.about", h("bdi.who", sentence.speaker), sentence.start != null && h("time", clock(sentence.start)), meter(sentence.score)),
    h("span.said", writtenIn(sentence), sentence.text),
    h(
      "span.tags",
      status && tag(status, STATUSES[status]),
      promoted && tag("promoted", t("Promoted")),
      fact_checks.length > 0 && Object.assign(tag("checked", t("Checked before")), { title: rating ? t("Publisher’s rating: {rating}", { rating }) : "" }),
      tables.filter((side) => side !== "neutral").map((side) => h(`span.tag.${side}`, icon("table"), side === "supports" ? t("Table supports") : t("Table opposes"))),
      supports > 0 && tag("supports", t("Supporting: {supports}", { supports })),
      opposes > 0 && tag("opposes", t("Opposing: {opposes}", { opposes })),
      note && h("span.tag.neutral", icon("note"), t("Note")),
    ),
  );
}

function nothing(bench) {
  const { speaker, status, words, least } = bench.filter;
  if (bench.transcript.live && !speaker && !status && !words) {
    return empty("live", t("Listening for claims"), t("They appear here as they are spoken."));
  }
  const widen = () => bench.setFilter(speaker || status || words ? { speaker: "", status: "", words: "" } : { least: 0 });
  return empty("search", t("No claims fit this filter"), (speaker || status || words || least > 0) && button("", widen, t("Widen the filter")));
}

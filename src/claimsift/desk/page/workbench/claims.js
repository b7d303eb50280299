// The ranked list of claims.

import { batched, button, fill, h, select, writtenIn } from "../dom.js";
import { icon } from "../icons.js";
import { tag, withMarks } from "../matches.js";
import { meter, raisedBy } from "../scores.js";
import { empty } from "../states.js";
import { subjectName } from "../subjects.js";
import { clock, decimal, number, t } from "../wording.js";
import { UNFILTERED } from "./bench.js";
import { STATUSES } from "./fields.js";
import { viewersOf } from "./presence.js";
import { isClaim, isNarrowed, listed, needsReview, subjectOf } from "./sifting.js";

const ROWS_AT_ONCE = 100;

export function claimList(bench) {
  const [list, after, count] = [h("ol"), h("div.after"), h("span.badge")];
  const rows = new WeakMap();
  const [lower, headings] = [h("li.lower"), new Map()];
  const waiting = h("p.quiet.waiting", { role: "status" });
  let room = ROWS_AT_ONCE;

  function draw() {
    const sentences = listed(bench);
    room = Math.max(room, sentences.indexOf(bench.current) + 1);
    const wanted = sentences.slice(0, room).map(row);
    const claims = sentences.filter((sentence) => isClaim(bench, sentence)).length;
    if (claims < wanted.length)
      wanted.splice(
        claims,
        0,
        fill(
          lower,
          t("With these words, but a score under {least}: {count}", {
            least: decimal(bench.filter.least),
            count: sentences.length - claims,
          }),
        ),
      );
    if (bench.filter.order === "subject")
      for (let at = Math.min(claims, room) - 1; at >= 0; at--)
        if (!at || subjectOf(sentences[at]) !== subjectOf(sentences[at - 1]))
          wanted.splice(at, 0, heading(subjectOf(sentences[at])));
    // Rows that stay are not touched, so that focus and scrolling survive each live sentence.
    const staying = new Set(wanted);
    for (const old of [...list.children]) if (!staying.has(old)) old.remove();
    wanted.forEach(
      (each, at) =>
        list.children[at] === each || list.insertBefore(each, list.children[at] ?? null),
    );
    fill(count, number(claims));
    const { subject, mode, kind, order } = bench.filter;
    const unsorted =
      (subject || mode || kind || order === "subject") &&
      bench.sentences.filter((each) => !each.standing?.asserts && isClaim(bench, each)).length;
    fill(
      waiting,
      unsorted > 0 &&
        t("Sentences not yet sorted by subject, mode and kind: {count}", { count: unsorted }),
    );
    const ending = sentences.length > room ? more : !sentences.length && nothing(bench);
    if (after.firstChild !== ending) fill(after, ending);
  }

  function heading(subject) {
    if (!headings.has(subject))
      headings.set(subject, h("li.lower.subject-heading", h("h3", h("bdi", subjectName(subject)))));
    return headings.get(subject);
  }

  function row(sentence) {
    if (!rows.has(sentence))
      rows.set(
        sentence,
        h(
          "li",
          button(".claim", () => bench.select(sentence), h("span.rank"), content(bench, sentence)),
        ),
      );
    const own = rows.get(sentence).firstChild;
    own.firstChild.textContent = bench.rankOf(sentence);
    own.classList.toggle("risen", bench.hasRisen(sentence));
    own.ariaCurrent = sentence === bench.current;
    own.tabIndex = sentence === (bench.current ?? sentence) ? 0 : -1;
    return own.parentNode;
  }

  const more = button(
    "",
    () => {
      room += ROWS_AT_ONCE;
      draw();
    },
    t("Show more"),
  );
  const redraw = (sentence) =>
    rows.get(sentence)?.firstChild.lastChild.replaceWith(content(bench, sentence));
  let viewed = [];
  bench.on("changed", (changed) =>
    [changed, ...bench.sentences.filter(({ found }) => found?.first_saying === changed.id)].forEach(
      redraw,
    ),
  );
  bench.on("found", () => bench.sentences.forEach(redraw));
  bench.on("viewers revised", () =>
    [...viewed, ...(viewed = bench.viewers.map(({ index }) => bench.sentences[index]))].forEach(
      redraw,
    ),
  );
  bench.on("added changed filter transcript", batched(draw));
  bench.on("selected", (sentence) => {
    const focused = list.contains(document.activeElement);
    draw();
    const own = rows.get(sentence)?.firstChild;
    own?.scrollIntoView({ block: "nearest" });
    if (focused) own?.focus();
  });
  const orders = [
    ["score", t("Best first")],
    ["subject", t("By subject")],
    ["spoken", t("As spoken")],
    ["newest", t("Newest first")],
  ];
  const order = select(orders, bench.filter.order, {
    "aria-label": t("Order"),
    oninput: ({ target }) => bench.setFilter({ order: target.value }),
  });
  return h(
    "section.pane.claims",
    h("header", h("h2", t("Claims"), count), order),
    h("div.scroller", waiting, list, after),
  );
}

function content(bench, sentence) {
  const { status, notes } = bench.decisionOn(sentence);
  const viewers = viewersOf(bench, sentence);
  const words = bench.found?.get(sentence.id);
  return h(
    "span.content",
    { "data-status": status },
    h(
      "span.about",
      h("bdi.who", sentence.speaker),
      sentence.start != null && h("time", clock(sentence.start)),
      viewers && h("span.viewers", icon("eye"), h("bdi", viewers)),
      meter(sentence.score),
    ),
    h("span.said", writtenIn(sentence), withMarks(sentence.reworded ?? sentence.text, words)),
    sentence.reworded &&
      h(
        "span.version",
        h("b", t("Reworded. As spoken:")),
        " ",
        h("bdi", writtenIn(sentence), withMarks(sentence.text, words)),
      ),
    raisedBy(sentence.standing?.raised_by),
    h(
      "span.tags",
      tagsOf(bench, sentence),
      sentence.pins > 0 && h("span.tag.neutral", icon("pin"), t("Pinned: {pins}", sentence)),
      notes.length > 0 &&
        h("span.tag.neutral", icon("note"), t("Notes: {count}", { count: notes.length })),
      Object.keys(bench.drafts.of(sentence)).length > 0 &&
        h("span.tag.warning", icon("edit"), t("Typed, not saved")),
      !sentence.found?.complete &&
        h("span.quiet", sentence.found ? t("Sources not searched yet") : t("Not searched yet")),
    ),
    firstSaying(bench, sentence),
  );
}

/** What was decided and found. */
function tagsOf(bench, sentence) {
  const decision = bench.decisionOn(sentence);
  const { status, promoted, assigned } = decision;
  const { fact_checks = [], supports, opposes, tables = [] } = sentence.found ?? {};
  const rating = fact_checks[0]?.rating;
  return [
    status && tag(status, STATUSES[status]),
    promoted && tag("promoted", t("Promoted")),
    assigned && h("span.tag.check", icon("person"), h("bdi", assigned)),
    needsReview(bench, sentence) && tag("warning", t("Needs review")),
    decision.rating &&
      !decision.needs_review &&
      tag(
        "rated",
        decision.published ? t("Published: {rating}", decision) : t("Rated {rating}", decision),
      ),
    fact_checks.length > 0 &&
      Object.assign(
        tag(
          "checked",
          fact_checks.every(({ later }) => later) ? t("Checked later") : t("Checked before"),
        ),
        {
          title: rating ? t("Publisher’s rating: {rating}", { rating }) : "",
        },
      ),
    tables
      .filter((side) => side !== "neutral")
      .map((side) =>
        h(
          `span.tag.${side}`,
          icon("table"),
          side === "supports" ? t("Table supports") : t("Table opposes"),
        ),
      ),
    supports > 0 && tag("supports", t("Supporting: {supports}", { supports })),
    opposes > 0 && tag("opposes", t("Opposing: {opposes}", { opposes })),
  ]
    .flat()
    .filter(Boolean);
}

/** A repeat shows what its first saying has and it lacks. */
function firstSaying(bench, sentence) {
  const first =
    sentence.found?.first_saying != null &&
    bench.sentences.find(({ id }) => id === sentence.found.first_saying);
  if (!first) return null;
  const own = tagsOf(bench, sentence).map(({ textContent }) => textContent);
  const lacking = tagsOf(bench, first).filter(({ textContent }) => !own.includes(textContent));
  return h(
    "span.tags",
    tag("repeat", lacking.length ? t("When first said:") : t("Said before")),
    lacking,
  );
}

function nothing(bench) {
  const narrowed = isNarrowed(bench);
  if (bench.transcript.live && !narrowed)
    return empty("live", t("Listening for claims"), t("They appear here as they are spoken."));
  const widen = () => bench.setFilter(narrowed ? UNFILTERED : { least: 0 });
  return empty(
    "search",
    t("No claims fit this filter"),
    (narrowed || bench.filter.least > 0) && button("", widen, t("Widen the filter")),
  );
}

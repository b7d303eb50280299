// What the library's tables say of the open claim, and choosing another series or period for it.

import { address, request } from "../api.js";
import { button, field, fill, h, joined, writtenIn } from "../dom.js";
import { icon } from "../icons.js";
import { sourceOf, tag } from "../matches.js";
import { complain } from "../notices.js";
import { fileName, t } from "../wording.js";
import { askAndSend } from "./asking.js";

const SAYS = {
  supports: t("The table supports it"),
  opposes: t("The table opposes it"),
  neutral: t("The table takes no side"),
};
export const FREQUENCIES = {
  year: t("yearly"),
  "fiscal year": t("by fiscal year"),
  "twelve months": t("by twelve months"),
  "half year": t("half-yearly"),
  "three months": t("by three months"),
  quarter: t("quarterly"),
  month: t("monthly"),
  week: t("weekly"),
  day: t("daily"),
  change: t("by date of change"),
};
const PERIOD = "[0-9]{4}(/[0-9]{2}|-Q[1-4]|-(0[1-9]|1[0-2]))?";
const TYPING_MILLISECONDS = 250;

function valuesTable(points, projected = []) {
  return h(
    "table.values",
    points.map(({ period, value, cell }) =>
      h(
        "tr",
        [period, value.toLocaleString("en", { maximumFractionDigits: 4 }), cell].map((each) =>
          h("td", { dir: "ltr" }, each),
        ),
        projected.includes(period) && h("td", t("projection")),
      ),
    ),
  );
}

const aboutLine = (statistic) =>
  statistic.about ? h("p.quiet", writtenIn(statistic), `“${statistic.about}”`) : null;

/** Without its chart and controls, for a list of many claims. */
export const briefStatistic = (statistic) =>
  h(
    `div.statistic.${statistic.stance}`,
    h("p.tags", tag(statistic.stance, SAYS[statistic.stance])),
    aboutLine(statistic),
    h("blockquote", writtenIn(statistic), statistic.text),
    h("p.origin", joined([statistic.series, statistic.place, sourceOf(statistic)])),
  );

export function statisticCards(bench, sentence, { statistics, choice }) {
  const undo = () =>
    bench
      .request("DELETE", sentence, "/series")
      .then(() => bench.emit("evidence", sentence), complain);
  return statistics.map((statistic, number) => {
    const { series, place, text, stance, points, chosen, claimed_as_text, found_as_text } =
      statistic;
    const pair = [
      [t("Claimed"), claimed_as_text],
      [t("Found"), found_as_text],
    ].filter(([, value]) => value);
    return h(
      `div.statistic.${stance}`,
      h("p.series", joined([series, place])),
      aboutLine(statistic),
      h(
        "p.tags",
        tag(stance, SAYS[stance]),
        chosen && h("span.tag.done", icon("edit"), t("Chosen by hand")),
      ),
      pair.length > 0 &&
        h(
          "dl.figures",
          pair.map(([label, value]) => h("div", h("dt", label), h("dd", h("bdi", value)))),
        ),
      h("blockquote", writtenIn(statistic), text),
      // The query only tells the browser when the picture has changed.
      h("img", {
        src: address(`${bench.pathOf(sentence)}/charts/${number}`, {
          of: [
            bench.revision,
            statistic.key,
            stance,
            points[0].cell,
            points.at(-1).cell,
            points.at(-1).value,
          ].join(),
        }),
        alt: t("Chart of {series}", { series }),
        width: 360,
        height: 140,
      }),
      h("p.origin", h("bdi", sourceOf(statistic))),
      h(
        "details.origin",
        h("summary", t("Values and their cells")),
        valuesTable(points, statistic.projected),
      ),
      h(
        "div.correcting",
        button(
          ".small",
          () =>
            chooseSeries(
              bench,
              sentence,
              [series, place].filter(Boolean).join(" "),
              choice ?? { series: statistic.key },
            ),
          t("Another series or period"),
        ),
        chosen && button(".small.reject", undo, t("Undo my choice")),
      ),
    );
  });
}

export async function chooseSeries(bench, sentence, words, { series, period, start }) {
  const list = h("select", { size: 6, required: true, "aria-label": t("Series") });
  const text = h("input", { dir: "auto", maxlength: 2000, value: words.slice(0, 2000) });
  const periodInput = (value) =>
    h("input", { dir: "ltr", pattern: PERIOD, placeholder: t("As the claim says"), value });
  const [from, to] = [periodInput(start), periodInput(period)];
  let timer;
  let asking = new AbortController();

  async function search() {
    asking.abort();
    const { signal } = (asking = new AbortController());
    const found = text.value.trim()
      ? await request("GET", "/library/series", { query: { text: text.value }, signal })
      : { series: [] };
    const label = (each) =>
      [
        each.series,
        each.place,
        FREQUENCIES[each.frequency],
        `${each.first}–${each.last}`,
        fileName(each.source),
      ]
        .filter(Boolean)
        .join(" · ");
    fill(
      list,
      found.series.map((each) => h("option", { value: each.key, dir: "auto" }, label(each))),
    );
    list.selectedIndex = Math.max(
      0,
      found.series.findIndex((each) => each.key === series),
    );
  }
  const searchNow = () =>
    search().catch((failure) => failure.name === "AbortError" || complain(failure));
  text.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(searchNow, TYPING_MILLISECONDS);
  };
  await searchNow();
  const hint = h("p.quiet", t("Write a period as 2024, 2023/24, 2024-Q3 or 2024-07."));
  const parts = [
    field(t("Measure and place"), text),
    list,
    h("div.fields", field(t("Measured from"), from), field(t("Period"), to)),
    hint,
  ];
  askAndSend(t("Work it out with a table"), parts, t("Work it out"), async (headers) => {
    await bench.request("PUT", sentence, "/series", {
      body: { series: list.value, period: to.value || null, start: from.value || null },
      headers,
    });
    bench.emit("evidence", sentence);
  });
}

export function seriesParts(series) {
  const { series: name, place, unit, frequency, first, last, points } = series;
  return [
    h("p.series", joined([name, place])),
    h(
      "p.origin",
      joined([
        unit,
        FREQUENCIES[frequency],
        h("span", { dir: "ltr" }, `${first}–${last}`),
        sourceOf(series),
      ]),
    ),
    points && h("details.origin", h("summary", t("Values and their cells")), valuesTable(points)),
  ];
}

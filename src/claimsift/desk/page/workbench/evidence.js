// What was found for the open claim, with the controls to reject or correct each match.

import { request } from "../api.js";
import { button, fill, h, joined, select, writtenIn } from "../dom.js";
import { icon } from "../icons.js";
import { SAYS, STANCES, factCheckParts, passageParts, placeOf } from "../matches.js";
import { empty, failed, loading } from "../states.js";
import { tryClaim } from "../views/trial.js";
import { clock, decimal, t } from "../wording.js";
import { save, unsaved } from "./saving.js";
import { chooseSeries, statisticCards } from "./statistics.js";

/** Somebody holding a key down passes many claims, and should not queue a search for each. */
const SETTLE_MILLISECONDS = 200;

export function evidence(bench) {
  const element = h("div.evidence");
  let asking = new AbortController();
  let timer, found, brief;
  const setting = () => JSON.stringify([bench.transcript.date, bench.transcript.place]);
  let searched = setting();

  const pathOf = (sentence) => `${bench.path}/sentences/${sentence.index}`;
  const matchPath = (match) => `${pathOf(bench.current)}/matches/${match.key}`;
  const correctionOf = (match) => unsaved(matchPath(match)) ?? match.correction;

  function open() {
    asking.abort();
    clearTimeout(timer);
    found = null;
    if (!bench.current) return;
    fill(element, loading(t("Looking for evidence…")));
    timer = setTimeout(load, bench.current.found?.complete ? 30 : SETTLE_MILLISECONDS);
  }

  async function load() {
    asking.abort();
    const { signal } = (asking = new AbortController());
    brief = JSON.stringify(bench.current.found);
    try {
      const answer = await request("GET", `${pathOf(bench.current)}/evidence`, { signal });
      if (JSON.stringify(answer) !== JSON.stringify(found)) draw((found = answer));
    } catch (failure) {
      if (!signal.aborted && !found) fill(element, failed(t("The evidence could not be found"), failure, open));
    }
  }

  function correct(match, changes) {
    const sentence = bench.current;
    const correction = { ...correctionOf(match), ...changes };
    if (correction.stance === match.stance && !match.quotes_claim) correction.stance = null;
    save("PUT", matchPath(match), correction, 0, (answer) => sentence === bench.current && found && draw((found = answer ?? found)));
    draw();
  }

  function draw() {
    const focused = element.contains(document.activeElement) && document.activeElement.closest(".match")?.dataset.key;
    const { fact_checks, passages, repeats, related_checks, closest, context, statistics } = found;
    const sentence = bench.current;
    const redraw = (answer) => sentence === bench.current && draw((found = answer));
    const standing = (matches) => matches.filter((match) => !correctionOf(match).rejected);
    const kindOf = (passage) => correctionOf(passage).stance ?? (passage.quotes_claim ? "quotes" : passage.stance);
    const side = (kind) => standing(passages).filter((passage) => kindOf(passage) === kind).map(card);
    const rejected = [...fact_checks, ...passages].filter((match) => correctionOf(match).rejected);
    fill(
      element,
      context && h("p.footnote.read-with", h("b", t("Read with:")), " ", h("bdi", writtenIn(bench.current), context)),
      ![fact_checks, statistics, passages, related_checks, closest].flat().length && empty("library", t("Nothing relevant in the library"), t("That says nothing about whether the claim is true."), h("a", { href: "#/library" }, t("Add sources"))),
      group("checked", t("Earlier fact-checks"), standing(fact_checks).map(card)),
      group("table", t("Statistics"), statisticCards(pathOf(sentence), found, redraw)),
      group("opposes", t("Opposing passages"), side("opposes")),
      group("supports", t("Supporting passages"), side("supports")),
      group("neutral", t("Related, takes no side"), side("neutral")),
      group("neutral", t("Quotes the claim"), side("quotes")),
      weaker(t("Fact-checks on the subject, not of this claim"), related_checks.map((check) => factCheckParts(check))),
      weaker(t("Closest passages, which may not bear on it"), closest.map((passage) => passageParts(passage, []))),
      group("repeat", t("Also said"), repeats.map((repeat) => repeated(bench, repeat))),
      group("dismissed", t("Rejected matches"), rejected.map(card)),
      h("p.footnote", t("Stances come from a model and can be wrong. Read a passage in its source before you rely on it."), " ", button(".link", () => tryClaim(bench.current.text), t("Try this claim against other texts")), !statistics.length && [" · ", button(".link", () => chooseSeries(pathOf(sentence), sentence.text, {}, redraw), t("Work it out with a table"))]),
    );
    if (focused) element.querySelector(`[data-key="${focused}"]`)?.focus();
  }

  function card(match) {
    const { rejected, stance: own } = correctionOf(match);
    const [isCheck, stance] = ["claim" in match, own ?? match.stance];
    const names = Object.entries(isCheck ? SAYS : STANCES);
    const confidence = !isCheck && !match.quotes_claim && h("span.quiet", t("Model confidence {value}", { value: decimal(match.probabilities[match.stance]) }));
    const remark = own ? h("span.tag.done", icon("edit"), t("Corrected")) : confidence;
    const chooser = select(names, stance, { "aria-label": t("Stance"), onchange: ({ target }) => correct(match, { stance: target.value }) });
    const reject = button(".small.reject", () => correct(match, { rejected: !rejected }), rejected ? t("Restore") : [icon("dismissed"), t("Not relevant")]);
    const parts = isCheck ? factCheckParts(match) : passageParts(match, own || match.quotes_claim ? [] : match.deciding);
    const tone = rejected ? "rejected" : isCheck ? "checked" : match.quotes_claim && !own ? "neutral" : stance;
    return h(`div.match.${tone}`, { tabindex: -1, "data-key": match.key }, parts, h("div.correcting", !rejected && [chooser, remark], reject));
  }

  bench.on("selected", open);
  // Somebody else corrected a match, or the library changed.
  bench.on("changed", (sentence) => sentence === bench.current && found && JSON.stringify(sentence.found) !== brief && load());
  bench.on("transcript", () => searched !== (searched = setting()) && open());
  bench.signal.addEventListener("abort", () => (clearTimeout(timer), asking.abort()));
  return element;
}

function group(kind, heading, cards) {
  return cards.length > 0 && h(`section.group.${kind}`, h("h3", icon(kind), heading, h("span.badge", cards.length)), cards);
}

function weaker(heading, leads) {
  return leads.length > 0 && h("section.group.neutral.weaker", h("h3", heading, h("span.badge", leads.length)), leads.map((parts) => h("div.lead-card", parts)));
}

function repeated(bench, repeat) {
  const here = () => button(".link", () => bench.select(bench.sentences[repeat.index]), joined([repeat.speaker, clock(repeat.start), t("in this transcript")]));
  return h("div.match.neutral", h("blockquote", { dir: "auto" }, repeat.text), h("p.origin", repeat.index == null ? placeOf(repeat) : here()));
}

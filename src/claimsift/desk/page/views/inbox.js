// The best claims across all transcripts, under the rated ones that were said again.

import { download, request } from "../api.js";
import { button, field, fill, form, h, select } from "../dom.js";
import { icon } from "../icons.js";
import { tag } from "../matches.js";
import { explained } from "../messages.js";
import { complain, notify } from "../notices.js";
import { listed, refreshing } from "../refreshing.js";
import { placeOfSaying, ratingCard, sayingParts, statusTag } from "../sayings.js";
import { meter, raisedBy } from "../scores.js";
import { empty } from "../states.js";
import { allSubjects, askForSubjects, inOrder, subjectName } from "../subjects.js";
import { language, number, t } from "../wording.js";
import { briefStatistic } from "../workbench/statistics.js";

const PERIODS = [
  ["", t("New in the last 24 hours")],
  ["yesterday", t("Said since yesterday")],
  ["7d", t("Said in the last 7 days")],
  ["30d", t("Said in the last 30 days")],
  ["all", t("All that was said")],
];
const CHANGES = "transcript revised deleted sentence decision evidence standing library".split(" ");
const WHILE_SEARCHING_MILLISECONDS = 3000;
const AT_FIRST = 25;
const AT_MOST = 100;
const SAYINGS_SHOWN = 2;
const RATED_SHOWN = 5;

export async function inbox(signal, asked = "") {
  const filters = filtering(new URLSearchParams(asked), () => {
    history.replaceState(null, "", `#/inbox/${new URLSearchParams(filters.values())}`);
    top = AT_FIRST;
    reload();
  });
  let top = AT_FIRST;
  const reload = () => refresh().catch(() => {});
  const decide = (saying, status) =>
    request("PATCH", `/transcripts/${saying.transcript}/sentences/${saying.index}/decision`, {
      query: { sentence: saying.id },
      body: { status, seen: { status: saying.status, text: saying.text } },
    })
      .then(
        () =>
          status === "dismissed" &&
          notify(t("Dismissed. It stays in its transcript, where this can be undone.")),
        complain,
      )
      .then(reload);

  const [extent, notes, nothing] = [h("p.quiet", { role: "status" }), h("ul.warnings"), h("div")];
  const same = section(
    t("Already rated, and said again"),
    t("The matches come from a model and can be wrong: read the fact-check before you quote it."),
    (each) => ratedEntry(each, decide),
    RATED_SHOWN,
  );
  const near = section(
    t("Close to a rated claim, but perhaps not the same"),
    t("The rating is for the quoted claim, and may not hold for what was said."),
    (each) => ratedEntry(each, decide),
    RATED_SHOWN,
  );
  const best = section(t("Best claims"), null, (each) => claimEntry(each, decide));
  const more = button(
    ".more",
    () => {
      top = AT_MOST;
      reload();
    },
    t("Show more claims"),
  );

  async function load() {
    const digest = await request("GET", "/inbox", { query: { ...filters.values(), top }, signal });
    const { transcripts, sentences, rated, claims, unsearched } = digest;
    filters.offer(digest);
    fill(
      extent,
      t("Transcripts: {transcripts}. Sentences: {sentences}.", { transcripts, sentences }),
    );
    fill(notes, warnings(digest));
    fill(nothing, !transcripts && nothingYet(digest, filters));
    same.show(
      rated.filter((each) => each.same),
      transcripts && (unsearched.sentences ? t("None found so far.") : t("None found.")),
    );
    near.show(rated.filter((each) => !each.same));
    best.show(grouped(claims, digest.followed), transcripts && t("None found."));
    more.hidden = !digest.more || top === AT_MOST;
    return unsearched.sentences && WHILE_SEARCHING_MILLISECONDS;
  }
  const refresh = refreshing(load, CHANGES, signal, (failure) =>
    fill(notes, h("li", icon("warning"), explained(failure))),
  );
  await refresh();

  const save = (extension, label) =>
    button(
      "",
      () =>
        download(
          `/inbox/digest.${extension}`,
          { ...filters.values(), top, language },
          `digest.${extension}`,
        ).catch(complain),
      icon("download"),
      label,
    );
  const element = h(
    "div.page.inbox",
    h(
      "header.lead.split",
      h(
        "div",
        h("h1", t("Inbox")),
        h("p", t("The best claims across all transcripts, with repeats folded.")),
      ),
      h(
        "div.actions",
        button("", () => askForSubjects(reload).catch(complain), t("Subjects we follow")),
        save("html", "HTML"),
        save("md", "Markdown"),
      ),
    ),
    h(
      "section.card.stack",
      filters.element,
      h("div.row.extent", extent, h("a", { href: "#/history" }, t("Look up a claim’s history"))),
      notes,
    ),
    nothing,
    same.element,
    near.element,
    best.element,
    more,
  );
  return { element };
}

/** Where subjects are followed or the list is long, a heading stands before each subject's claims. */
function grouped(claims, followed) {
  if (!followed.length && claims.length <= AT_FIRST) return claims;
  const subjects = claims.map(({ subject }) => subject);
  return inOrder(subjects, followed)
    .filter((name) => subjects.includes(name))
    .flatMap((name) => [
      { heading: subjectName(name) },
      ...claims.filter(({ subject }) => subject === name),
    ]);
}

function filtering(asked, changed) {
  const since = asked.get("since") ?? "";
  const periods = PERIODS.some(([value]) => value === since)
    ? PERIODS
    : [...PERIODS, [since, since]];
  const choice = (name) =>
    select(
      [["", t("All")], ...(asked.get(name) ? [[asked.get(name), asked.get(name)]] : [])],
      asked.get(name) ?? "",
      { name },
    );
  const [period, speaker, source, subject] = [
    select(periods, since, { name: "since" }),
    choice("speaker"),
    choice("source"),
    choice("subject"),
  ];
  const words = h("input", {
    type: "search",
    name: "words",
    dir: "auto",
    maxlength: 255,
    value: asked.get("words"),
  });
  const element = form(
    ".fields",
    changed,
    field(t("Period"), period),
    field(t("Speaker"), speaker),
    field(t("Source"), source),
    field(t("Subject"), subject),
    field(t("Words"), words),
  );
  let typing;
  element.oninput = ({ target }) => {
    clearTimeout(typing);
    typing = setTimeout(() => element.isConnected && changed(), target === words ? 400 : 0);
  };
  function offer(control, names, shown = String) {
    const chosen = control.value;
    const wanted = [...new Set(["", ...names, chosen])];
    if (String(wanted) === String([...control.options].map(({ value }) => value))) return;
    fill(
      control,
      wanted.map((value) =>
        h("option", { value, selected: value === chosen }, value ? shown(value) : t("All")),
      ),
    );
  }
  return {
    element,
    values: () =>
      Object.fromEntries([...new FormData(element)].filter(([, value]) => value.trim())),
    offer: (digest) => {
      offer(speaker, digest.speakers);
      offer(source, digest.sources);
      offer(subject, allSubjects(digest.followed), subjectName);
    },
    widen: () => {
      [period.value, source.value] = ["all", ""];
      changed();
    },
  };
}

function warnings({ transcripts, unsearched, searched }) {
  if (!transcripts) return [];
  return [
    unsearched.sentences > 0 &&
      h(
        "li",
        h("span.spinner"),
        t(
          "Still searching for rated claims. Sentences left: {sentences}, in transcripts: {transcripts}.",
          unsearched,
        ),
      ),
    !searched.fact_checks &&
      h(
        "li",
        icon("warning"),
        h(
          "span",
          t("The library has no fact-checks, so only this desk’s own ratings were looked for."),
          " ",
          h("a", { href: "#/following" }, t("Get fact-checks")),
        ),
      ),
    searched.by_words_only > 0 &&
      h(
        "li",
        icon("warning"),
        t("The library is still being indexed, so a fact-check in other words may be missed."),
      ),
  ];
}

function nothingYet({ other_transcripts }, filters) {
  if (other_transcripts)
    return empty(
      "inbox",
      t("Nothing in this period"),
      button("", filters.widen, t("All that was said")),
    );
  return empty(
    "inbox",
    t("The inbox is empty"),
    t("Follow a parliament, a press office or a podcast, and its claims appear here."),
    h("a", { href: "#/following" }, t("Following")),
  );
}

/** Beyond the `most`, items wait for a click, so that the next section stays in reach. */
function section(heading, note, draw, most = Infinity) {
  const [count, list, none] = [h("span.badge"), h("ol.entries"), h("p.quiet")];
  const all = button(
    ".more",
    () => {
      most = Infinity;
      show(...latest);
    },
    t("Show all"),
  );
  const element = h(
    "section",
    h("h2.section", heading, " ", count),
    note && h("p.quiet.caveat", note),
    list,
    all,
    none,
  );
  const showItems = listed(list, draw);
  let latest;
  function show(items, ifNone) {
    latest = [items, ifNone];
    showItems(items.slice(0, most));
    fill(count, number(items.filter((item) => !item.heading).length));
    fill(none, !items.length && (ifNone || null));
    all.hidden = items.length <= most;
    element.hidden = !items.length && !ifNone;
  }
  return { element, show };
}

function ratedEntry(
  { fact_check, uncertain, checked_since, rated_here, sayings, other_checks },
  decide,
) {
  const rows = sayings.map((saying) =>
    h(
      "li.saying",
      sayingParts(saying, statusTag(saying)),
      saying.statistics.map(briefStatistic),
      actions(saying, [saying], decide),
    ),
  );
  const rest = rows.slice(SAYINGS_SHOWN);
  return h(
    "li.card.rated-entry",
    h(
      "div.stack",
      h("ul.sayings", rows.slice(0, SAYINGS_SHOWN)),
      folded(t("Other times it was said: {count}", { count: rest.length }), rest),
    ),
    h(
      "div.stack",
      ratingCard(fact_check, rated_here, uncertain),
      checked_since && h("p.quiet", t("Checked after it was said, perhaps on this very occasion.")),
      folded(
        t("Other fact-checks of it: {count}", { count: other_checks.length }),
        other_checks.map((check) => h("li", ratingCard(check))),
      ),
    ),
  );
}

function claimEntry({ score, sayings, heading }, decide) {
  if (heading) return h("li", h("h3.subject-heading", h("bdi", heading)));
  const [first, ...others] = sayings;
  const decided = sayings.find(({ status }) => status && status !== "dismissed");
  const tags = [
    others.length > 0 && tag("repeat", t("Times said: {count}", { count: sayings.length })),
    decided && statusTag(decided),
  ];
  const dismiss =
    !decided && button(".small", () => decide(first, "dismissed"), icon("dismissed"), t("Dismiss"));
  return h(
    "li.card.saying",
    sayingParts(first, tags),
    raisedBy(first.raised_by),
    first.statistics.map(briefStatistic),
    folded(
      t("Other times it was said: {count}", { count: others.length }),
      others.map((each) => h("li.saying", sayingParts(each, statusTag(each)))),
    ),
    actions(first, sayings, decide, dismiss, meter(score)),
  );
}

const folded = (summary, rows) =>
  rows.length > 0 && h("details", h("summary", summary), h("ul.sayings", rows));

function actions(saying, sayings, decide, dismiss, score) {
  const open = sayings.every(({ status }) => status !== "check" && status !== "done");
  return h(
    "div.row.doing",
    open && button(".small", () => decide(saying, "check"), icon("check"), t("To check")),
    dismiss,
    h("a", { href: `#/transcripts/${placeOfSaying(saying)}` }, t("Open")),
    h("a", { href: `#/history/${placeOfSaying(saying)}` }, t("History")),
    score,
  );
}

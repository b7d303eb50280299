// What the desk follows, with the last update of each, and the ways to give it an address.

import { request } from "../api.js";
import { button, field, fill, form, h, joined, select } from "../dom.js";
import { icon } from "../icons.js";
import { safeLink, tag } from "../matches.js";
import { explained, plainly } from "../messages.js";
import { ask, complain } from "../notices.js";
import { listed, refreshing } from "../refreshing.js";
import { session } from "../session.js";
import { empty } from "../states.js";
import { moment, t } from "../wording.js";

const [BUSY_MILLISECONDS, IDLE_MILLISECONDS] = [1000, 15_000];
const PROBLEMS_SHOWN = 5;
const STARTERS = {
  "fact-checks": [
    t("Published fact-checks"),
    t("About 95,000 from many publishers, from Data Commons. The download is about 200 MB."),
    t("Get fact-checks"),
  ],
  statistics: [
    t("World Bank statistics"),
    t("A few dozen headline indicators, for every country."),
    t("Get statistics"),
  ],
};
const STATES = { waiting: t("Waiting for its turn"), updating: t("Updating…") };

/** Gives a function that loads at once. `show` gets the desk's answer whenever it may be new. */
function watching(signal, show, failed) {
  async function load() {
    const answer = await request("GET", "/following", { signal });
    show(answer);
    return answer.followed.some(({ state }) => STATES[state])
      ? BUSY_MILLISECONDS
      : IDLE_MILLISECONDS;
  }
  return refreshing(load, ["library"], signal, failed);
}

export async function following(signal) {
  const [list, none, schedule, problem] = [
    h("ul.entries"),
    h("div"),
    h("p.quiet.caveat"),
    h("p.problem", { role: "alert" }),
  ];
  const reload = () => refresh().catch(() => {});
  const show = listed(list, (each) => h("li.card.followed", followedParts(each, reload)));
  const offers = offered(reload);
  const everything = button(
    "",
    () => request("POST", "/following/update").then(reload, complain),
    icon("refresh"),
    t("Update all now"),
  );
  const refresh = watching(
    signal,
    ({ followed, update_minutes: minutes }) => {
      show(followed);
      offers.show(
        Object.keys(STARTERS).filter((name) => !followed.some((each) => each.name === name)),
      );
      everything.hidden = schedule.hidden = !followed.length;
      fill(
        schedule,
        minutes
          ? t(
              "Minutes between updates of a feed: {minutes}. Folders are looked at more often, and the public collections less.",
              { minutes },
            )
          : t("This desk updates only when asked."),
      );
      fill(none, !followed.length && empty("feed", t("Nothing is followed yet")));
      fill(problem);
    },
    (failure) => fill(problem, explained(failure)),
  );
  await refresh();

  const element = h(
    "div.page",
    h(
      "header.lead.split",
      h(
        "div",
        h("h1", t("Following")),
        h("p", t("Feeds, sites and folders that keep the library and the inbox fresh.")),
      ),
      everything,
    ),
    h(
      "div.stack",
      offers.element,
      h(
        "section.card.stack",
        followForm(reload),
        h(
          "p.quiet",
          t("A folder can only be followed from the command line:"),
          " ",
          command("claimsift library follow FOLDER --as speech"),
        ),
      ),
    ),
    h("h2.section", t("Followed")),
    schedule,
    problem,
    list,
    none,
  );
  return { element };
}

/** Each starter's button, or how its first update is going. */
export function starters(signal) {
  const [list, reload] = [h("ul.entries"), () => refresh().catch(() => {})];
  const [offers, show] = [
    offered(reload),
    listed(list, (each) => h("li.card.followed", followedParts(each, reload))),
  ];
  const refresh = watching(
    signal,
    ({ followed }) => {
      const started = followed.filter(({ name }) => Object.hasOwn(STARTERS, name));
      offers.show(
        Object.keys(STARTERS).filter((name) => !started.some((each) => each.name === name)),
      );
      show(started.filter(({ succeeded }) => !succeeded));
    },
    () => {},
  );
  reload();
  return h("div.stack.starters", offers.element, list);
}

/** `added(job)` is given the job that fetches the address and reads it. */
export function byAddress(kind, added, options = () => ({})) {
  if (!session.allow_fetch) return h("details", h("summary", t("Add by address")), notAllowed());
  const address = addressField(t("Address of a page, document, table or recording"));
  const fetch = () =>
    request("POST", "/fetches", {
      body: {
        kind,
        address: address.value,
        ...Object.fromEntries(Object.entries(options()).filter(([, value]) => value)),
      },
    }).then((job) => {
      address.value = "";
      added(job);
    }, complain);
  return form(".row.by-address", fetch, address, h("button", icon("link"), t("Add by address")));
}

const command = (text) => h("code", { dir: "ltr", lang: "en" }, text);
const notAllowed = () =>
  h(
    "p.not-allowed",
    t("This desk fetches no address that is typed on a page. To allow that, start it with:"),
    " ",
    command("claimsift serve --allow-fetch"),
  );
const addressField = (label) =>
  h("input", {
    type: "url",
    required: true,
    dir: "ltr",
    maxlength: 2000,
    placeholder: "https://",
    "aria-label": label,
    title: label,
  });

function offered(changed) {
  const element = h("div.halves");
  const show = listed(element, (name) => {
    const [title, about, action] = STARTERS[name];
    const choices = [
      ["en,ar", t("English and Arabic")],
      ["en", "English"],
      ["ar", "العربية"],
      ["", t("All languages")],
    ];
    const languages =
      name === "fact-checks" && select(choices, "en,ar", { "aria-label": t("Language") });
    const start = () =>
      request("POST", `/following/starters/${name}`, {
        body: { languages: languages?.value ? languages.value.split(",") : [] },
      }).then(changed, complain);
    return h(
      "section.card.stack.starter",
      h("strong", title),
      h("p.quiet", about),
      h("div.row", button(".primary", start, icon("download"), action), languages),
    );
  });
  return { element, show };
}

function followForm(changed) {
  if (!session.allow_fetch) return notAllowed();
  const address = addressField(t("Address of a feed, sitemap or table"));
  const purpose = select(
    [
      ["speech", t("Speech: its claims go to the inbox")],
      ["sources", t("Sources or fact-checks for the library")],
    ],
    "speech",
  );
  const follow = () =>
    request("POST", "/following", {
      body: { address: address.value, speech: purpose.value === "speech" },
    }).then(() => {
      address.value = "";
      changed();
    }, complain);
  return form(
    ".follow",
    follow,
    field(t("Address of a feed, sitemap or table"), address),
    field(t("Follow it as"), purpose),
    h("button.primary", icon("feed"), t("Follow")),
  );
}

function followedParts(followed, changed) {
  const {
    id,
    name,
    title,
    speech,
    state,
    checked,
    succeeded,
    coded_error: error,
    coded_problems: problems,
    items,
    waiting,
    unread,
    fact_checks,
    passages,
    series,
  } = followed;
  const label = Object.hasOwn(STARTERS, name) ? STARTERS[name][0] : title || name;
  const counts = [
    items && t("Items: {items}", { items }),
    waiting && t("Still to take: {waiting}", { waiting }),
    fact_checks && t("Fact-checks: {fact_checks}", { fact_checks }),
    passages && t("Passages: {passages}", { passages }),
    series && t("Series: {series}", { series }),
  ];
  const update = button(
    ".small",
    () => request("POST", `/following/${id}/update`).then(changed, complain),
    icon("refresh"),
    t("Update now"),
  );
  update.disabled = state !== "idle";
  // The desk's own sentence is kept, since only that names the item.
  const trouble = (said, otherwise) =>
    h("li", icon("warning"), explained({ ...plainly(said, otherwise), cause: said.detail }));
  return [
    h(
      "div.what",
      h(
        "p.row",
        h("bdi.title", label),
        h(`span.tag.${speech ? "check" : "neutral"}`, speech ? t("Speech") : t("Library")),
      ),
      title &&
        !Object.hasOwn(STARTERS, name) &&
        h("p.quiet", h("bdi", safeLink(name, name) ?? name)),
      h(
        "p.quiet",
        joined([
          succeeded ? t("Last success: {when}", { when: moment(succeeded) }) : t("No success yet"),
          ...counts,
        ]),
      ),
    ),
    h(
      "div.actions",
      STATES[state] && h("span.row.quiet", { role: "status" }, h("span.spinner"), STATES[state]),
      update,
      button(".small", () => unfollow(followed, label).then(changed, complain), t("Unfollow")),
    ),
    unread > 0 &&
      h(
        "p.failure",
        tag("warning", t("Not read yet: {unread}", { unread })),
        t("They are tried again until they are read."),
      ),
    state === "not allowed" && notAllowed(),
    error &&
      h(
        "p.failure",
        tag("warning", t("Failed: {when}", { when: moment(checked) })),
        explained(plainly(error, t("It could not be updated."))),
      ),
    problems.length > 0 &&
      h(
        "details",
        h("summary", t("Problems with single items: {count}", { count: problems.length })),
        h(
          "ul.warnings",
          problems
            .slice(0, PROBLEMS_SHOWN)
            .map((said) => trouble(said, t("An item could not be read."))),
        ),
      ),
  ];
}

async function unfollow({ id, speech }, name) {
  const keep = h("input", { type: "checkbox" });
  const effect = speech
    ? h("p", t("Its transcripts stay on the desk."))
    : [
        h("p", t("What it brought is removed from the library.")),
        h("label.row", keep, t("Keep it in the library")),
      ];
  if (await ask(t("Stop following {name}?", { name }), effect, t("Unfollow")))
    await request("DELETE", `/following/${id}`, { query: { keep: keep.checked } });
}

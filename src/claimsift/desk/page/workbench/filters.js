// The controls that narrow the list of claims.

import { batched, button, fill, h, select } from "../dom.js";
import { icon } from "../icons.js";
import { session } from "../session.js";
import { allSubjects, subjectName } from "../subjects.js";
import { decimal, t } from "../wording.js";
import { KINDS, MODES } from "./assertions.js";
import { STATUSES } from "./fields.js";
import { NOBODY } from "./sifting.js";

export function filters(bench) {
  const sets = (key, label, read = String) => ({
    name: key,
    "aria-label": label,
    oninput: ({ target }) => bench.setFilter({ [key]: read(target.value) }),
  });
  const statuses = [
    ["", t("Any status")],
    ["undecided", t("Undecided")],
    ...Object.entries(STATUSES),
    ["rated", t("Rated")],
    ["review", t("Needs review")],
  ];
  const controls = {
    words: h("input", {
      type: "search",
      dir: "auto",
      maxlength: 2000,
      placeholder: t("Find words"),
      ...sets("words", t("Find words")),
    }),
    speaker: h("select", sets("speaker", t("Speaker"))),
    status: select(statuses, "", sets("status", t("Status"))),
    person: h("select", sets("person", t("Whose claims"))),
    subject: h("select", sets("subject", t("Subject"))),
    mode: select([["", t("Any mode")], ...Object.entries(MODES)], "", sets("mode", t("Mode"))),
    kind: select(
      [["", t("Any kind")], ...Object.entries(KINDS).filter(([kind]) => kind !== "rank")],
      "",
      sets("kind", t("Kind")),
    ),
    least: h("input", {
      type: "range",
      min: 0,
      max: 0.95,
      step: 0.05,
      ...sets("least", t("Lowest score"), Number),
    }),
  };
  const [least, count] = [h("output"), h("span.badge")];
  // A phone has no room for them all, until they are asked for.
  const unfold = Object.assign(
    button(
      ".unfold",
      () => (unfold.ariaExpanded = unfold.ariaExpanded !== "true"),
      icon("filter"),
      t("Filters"),
      count,
    ),
    { ariaExpanded: false },
  );

  /** Left alone if they are the same, as the list may be open. */
  function offer(control, options) {
    if (
      JSON.stringify([...control.options].map(({ value }) => value)) !==
      JSON.stringify(options.map(([value]) => value))
    ) {
      fill(
        control,
        options.map(([value, label]) => h("option", { value }, label)),
      );
    }
  }

  function draw() {
    const { speakers, people, filter } = bench;
    if (filter.speaker && !speakers.includes(filter.speaker)) bench.setFilter({ speaker: "" });
    offer(controls.speaker, [["", t("All speakers")], ...speakers.map((name) => [name, name])]);
    const subjects = allSubjects(bench.followed);
    if (filter.subject && !subjects.includes(filter.subject)) bench.setFilter({ subject: "" });
    offer(controls.subject, [
      ["", t("All subjects")],
      ...subjects.map((name) => [name, subjectName(name)]),
    ]);
    const others = [...new Set([...people, filter.person])].filter(
      (name) => name.trim() && name !== session.person,
    );
    offer(
      controls.person,
      [
        ["", t("Everybody’s")],
        session.person && [session.person, t("Mine")],
        [NOBODY, t("Unassigned")],
        ...others.map((name) => [name, name]),
      ].filter(Boolean),
    );
    controls.speaker.hidden = !speakers.length;
    controls.person.hidden = !people.length && !filter.person;
    for (const [key, control] of Object.entries(controls)) {
      if (control.value !== String(filter[key])) control.value = filter[key];
    }
    least.value = decimal(filter.least);
    const folded = ["speaker", "status", "person", "subject", "mode", "kind"];
    fill(count, folded.filter((key) => filter[key]).length || null);
  }
  bench.on("added revised loaded people filter", batched(draw));
  draw();
  return h(
    "div.filters",
    { role: "search" },
    h("span.searching", icon("search"), controls.words),
    unfold,
    controls.speaker,
    controls.status,
    controls.person,
    controls.subject,
    controls.mode,
    controls.kind,
    h("label.least", t("Score from"), controls.least, least),
  );
}

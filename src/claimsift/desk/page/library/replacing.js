// The question that comes before a file takes the place of another of its name.

import { request } from "../api.js";
import { button, field, h } from "../dom.js";
import { choose } from "../notices.js";
import { moment, t } from "../wording.js";

/** Gives the query to send the file with, or null if the person would rather not. */
export async function settleName(query) {
  const { source, being_added, free } = await request("GET", "/library/name", {
    query: { name: query.name },
  });
  if (!source && !being_added) return { ...query, replace: false };

  const { name } = query;
  const taken = source
    ? t("The library already has an upload called {name}, added {when}.", {
        name,
        when: moment(source.added),
      })
    : t("Another file called {name} is being added at this moment.", { name });
  const date = h("input", { type: "date", value: query.date });
  const dating = source?.date && [
    h(
      "p",
      t("Its date is {date}, which is cited with its passages. What is the date of the new file?", {
        date: source.date,
      }),
    ),
    h(
      "div.dating",
      field(t("Date said or published"), date),
      button("", () => (date.value = source.date), t("The same date")),
    ),
  ];
  const content = [
    h("p", taken),
    dating,
    h("p.quiet", t("If you keep both, the new one is called {name}.", { name: free })),
  ];
  // A file that is still being read might be stored after the one that was to replace it.
  const actions = [
    ["both", t("Keep both"), "primary"],
    !being_added && ["replace", t("Replace"), "danger"],
  ];
  const choice = await choose(t("Two files have the same name"), content, actions.filter(Boolean));
  if (!choice) return null;
  return {
    ...query,
    date: date.value,
    ...(choice === "both" ? { name: free, replace: false } : { keep_date: false }),
  };
}

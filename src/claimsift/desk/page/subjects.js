// Subjects: their names, grouping by them, and naming those that the desk follows.

import { request } from "./api.js";
import { field, h } from "./dom.js";
import { t } from "./wording.js";
import { askAndSend } from "./workbench/asking.js";

const USUAL = new Map([
  ["economy", t("Economy")],
  ["jobs", t("Jobs and pay")],
  ["tax", t("Tax and spending")],
  ["health", t("Health")],
  ["education", t("Education")],
  ["immigration", t("Immigration")],
  ["crime", t("Crime and justice")],
  ["environment", t("Energy and environment")],
  ["foreign", t("Defence and foreign affairs")],
  ["housing", t("Housing")],
  ["transport", t("Transport and infrastructure")],
  ["welfare", t("Welfare and pensions")],
  ["farming", t("Farming and food")],
  ["politics", t("Politics and elections")],
  ["rights", t("Rights and equality")],
]);

export const subjectName = (subject) => USUAL.get(subject) ?? subject ?? t("Other subjects");

export const allSubjects = (followed) => [...new Set([...followed, ...USUAL.keys()])];

/** The followed subjects, then the others as they come, and last the claims with none. */
export function inOrder(subjects, followed) {
  return [...new Set([...followed, ...subjects.filter(Boolean), null])];
}

export async function askForSubjects(saved) {
  const { subjects } = await request("GET", "/subjects");
  const lines = subjects.map(({ name, words }) =>
    words.length ? `${name}: ${words.join(", ")}` : subjectName(name),
  );
  const typed = h("textarea", { dir: "auto", rows: 6, name: "subjects" }, lines.join("\n"));
  const names = [...USUAL.values()].join(" · ");
  askAndSend(
    t("Subjects we follow"),
    [
      field(t("One on each line. They come first wherever claims are grouped by subject."), typed),
      h(
        "p.quiet",
        t(
          "Give a usual subject by its name, or your own with some of its words, as in “Fishing: quotas, trawlers”.",
        ),
        " ",
        t("The usual ones: {names}.", { names }),
      ),
    ],
    t("Save"),
    async () => {
      const subjects = typed.value.split("\n").filter((line) => line.trim());
      await request("PUT", "/subjects", { body: { subjects } });
      await saved();
    },
  );
}

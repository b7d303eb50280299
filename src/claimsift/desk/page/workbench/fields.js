// The names of what people decide and correct, and of its values.

import { STANCES } from "../matches.js";
import { t } from "../wording.js";

export const STATUSES = { check: t("To check"), done: t("Done"), dismissed: t("Dismissed") };

const FIELDS = {
  status: t("Status"),
  promoted: t("Promoted"),
  assigned: t("Assigned to"),
  rating: t("Rating"),
  url: t("Address of your fact-check"),
  note: t("Note"),
  rejected: t("Not relevant"),
  stance: t("Stance"),
  speaker: t("Speaker"),
  title: t("Title"),
  date: t("Date it was said"),
  place: t("Place"),
};

export const fieldName = (name) => FIELDS[name];

export function valueName(name, value) {
  if (typeof value === "boolean") return value ? t("Yes") : t("No");
  if (name === "status") return STATUSES[value] ?? t("Undecided");
  if (name === "stance") return STANCES[value] ?? t("As the model says");
  return value || (name === "assigned" ? t("Nobody") : t("None"));
}

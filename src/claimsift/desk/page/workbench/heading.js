// The transcript's name, and what can be done with it as a whole.

import { request } from "../api.js";
import { button, field, fill, h, joined } from "../dom.js";
import { icon } from "../icons.js";
import { tag } from "../matches.js";
import { ask, complain, openDialog } from "../notices.js";
import { moment, t } from "../wording.js";
import { openExports } from "./exporting.js";
import { showKeys } from "./keys.js";
import { attachButton } from "./recording.js";
import { savingState } from "./saving.js";

export function heading(bench) {
  const [title, about, badge] = [h("h1"), h("p.quiet"), h("span")];
  const rename = Object.assign(button(".plain", () => askForTitle(bench), icon("edit")), { ariaLabel: t("Title, date and place"), title: t("Title, date and place") });
  const end = button("", () => askToEnd(bench), t("End live"));
  const { warnings } = bench.transcript;
  const showWarnings = () => openDialog(t("Problems with the file"), h("ul.warnings", warnings.map((line) => h("li", icon("warning"), h("span", { dir: "auto" }, line)))));

  function draw() {
    const { name, title: given, live, added, sentences, date, place } = bench.transcript;
    fill(title, h("bdi", given || name));
    fill(badge, live && tag("live", t("Live")));
    fill(about, joined([given && name, date ? t("Said on {date}", { date }) : moment(added), place, t("Sentences: {sentences}", { sentences })]));
    end.hidden = !live;
    document.title = `${given || name} · claimsift`;
  }
  bench.on("transcript", draw);
  draw();
  if (savingState.dataset.state === "saved") fill(savingState);
  return h(
    "header.heading",
    h("div.naming", h("div.row", title, badge, rename), about),
    h(
      "div.actions",
      savingState,
      warnings.length > 0 && button(".warned", showWarnings, icon("warning"), t("Warnings: {count}", { count: warnings.length })),
      end,
      attachButton(bench),
      button(".shortcuts", showKeys, icon("keys"), t("Keys")),
      button(".primary", () => openExports(bench), icon("download"), t("Export")),
    ),
  );
}

async function askForTitle({ transcript, path }) {
  const title = h("input", { dir: "auto", maxlength: 255, value: transcript.title || transcript.name });
  const date = h("input", { type: "date", value: transcript.date ?? "" });
  const place = h("input", { dir: "auto", maxlength: 255, value: transcript.place ?? "" });
  if (await ask(t("Title, date and place"), [field(t("Title"), title), field(t("Date it was said"), date), field(t("Place that “we” and “this country” mean"), place)], t("Save"), "primary")) {
    request("PATCH", path, { body: { title: title.value, date: date.value || null, place: place.value } }).catch(complain);
  }
}

async function askToEnd({ transcript }) {
  const warning = h("p", t("It will take no more text. The transcript and your decisions stay."));
  if (await ask(t("End this live transcript?"), warning, t("End live"))) request("POST", `/live/${transcript.id}/end`).catch(complain);
}

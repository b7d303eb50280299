// The transcript's name, and what can be done with it as a whole.

import { request } from "../api.js";
import { button, field, fill, h, joined } from "../dom.js";
import { icon } from "../icons.js";
import { tag } from "../matches.js";
import { explained, plainly } from "../messages.js";
import { ask, complain, openDialog } from "../notices.js";
import { moment, t } from "../wording.js";
import { askAndSend } from "./asking.js";
import { seenOf } from "./conflicts.js";
import { openExports } from "./exporting.js";
import { fieldName, valueName } from "./fields.js";
import { showKeys } from "./keys.js";
import { openLog } from "./log.js";
import { attachButton } from "./recording.js";
import { savingState } from "./saving.js";
import { askToRename } from "./speakers.js";

export function heading(bench) {
  const [title, about, badge] = [h("h1"), h("p.quiet"), h("span")];
  const rename = Object.assign(
    button(".plain", () => askForTitle(bench), icon("edit")),
    { ariaLabel: t("Title, date and place"), title: t("Title, date and place") },
  );
  const end = button("", () => askToEnd(bench), t("End live"));
  const { coded_warnings: warnings } = bench.transcript;
  const showWarnings = () =>
    openDialog(
      t("Problems with the file"),
      h(
        "ul.warnings",
        warnings.map((line) =>
          h(
            "li",
            icon("warning"),
            explained(plainly(line, t("Part of the file may not have been read as intended."))),
          ),
        ),
      ),
    );

  function draw() {
    const { name, title: given, live, added, sentences, date, place } = bench.transcript;
    fill(title, h("bdi", given || name));
    fill(badge, live && tag("live", t("Live")));
    fill(
      about,
      joined([
        given && name,
        date ? t("Said on {date}", { date }) : moment(added),
        place,
        t("Sentences: {sentences}", { sentences }),
      ]),
    );
    end.hidden = !live;
    document.title = `${given || name} · claimsift`;
  }
  bench.on("transcript", draw);
  draw();
  if (["saved", "failed"].includes(savingState.dataset.state)) fill(savingState);
  // On a phone only the icon is seen.
  const action = (selector, act, symbol, label) =>
    button(selector, () => act(bench), icon(symbol), h("span.words", label));
  return h(
    "header.heading",
    h("div.naming", h("div.row", title, badge, rename), about),
    savingState,
    h(
      "div.actions",
      warnings.length > 0 &&
        action(
          ".warned",
          showWarnings,
          "warning",
          t("Warnings: {count}", { count: warnings.length }),
        ),
      end,
      attachButton(bench),
      action("", askToRename, "person", t("Speakers")),
      action("", openLog, "log", t("Log")),
      action(".shortcuts", showKeys, "keys", t("Keys")),
      action(".primary", openExports, "download", t("Export")),
    ),
  );
}

function askForTitle({ transcript, path }) {
  const title = h("input", {
    name: "title",
    dir: "auto",
    maxlength: 255,
    value: transcript.title,
    placeholder: transcript.name,
  });
  const date = h("input", { name: "date", type: "date", value: transcript.date });
  const place = h("input", { name: "place", dir: "auto", maxlength: 255, value: transcript.place });
  const fields = [
    field(t("Title"), title),
    field(t("Date it was said"), date),
    field(t("Place that “we” and “this country” mean"), place),
  ];
  askAndSend(t("Title, date and place"), fields, t("Save"), async (headers) => {
    // Only what was changed here, so that somebody else's change to the rest stays.
    const changed = [title, date, place].filter(
      ({ value, defaultValue }) => value !== defaultValue,
    );
    const body = Object.fromEntries(
      changed.map(({ name, value }) => [name, name === "date" ? value || null : value]),
    );
    try {
      if (changed.length)
        await request("PATCH", path, {
          body: { ...body, seen: seenOf(transcript, body) },
          headers,
        });
    } catch (failure) {
      if (!failure.answer?.fields) throw failure;
      transcript = failure.answer.present;
      const now = failure.answer.fields
        .map((name) => `${fieldName(name)}: ${valueName(name, transcript[name])}`)
        .join(" · ");
      throw new Error(
        t("Somebody changed this meanwhile ({now}). Save again to replace it.", { now }),
      );
    }
  });
}

async function askToEnd({ transcript }) {
  const warning = h("p", t("It will take no more text. The transcript and your decisions stay."));
  if (await ask(t("End this live transcript?"), warning, t("End live")))
    request("POST", `/live/${transcript.id}/end`).catch(complain);
}

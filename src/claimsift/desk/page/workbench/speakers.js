// Correcting who spoke.

import { request } from "../api.js";
import { field, fill, h, select, writtenIn } from "../dom.js";
import { clock, t } from "../wording.js";
import { askAndSend } from "./asking.js";

const FARTHEST = 200;
const OPENING_CHARACTERS = 60;

/** A field for a name, which suggests those of the transcript. */
function nameField(bench, label) {
  const name = h("input", {
    dir: "auto",
    maxlength: 255,
    list: "speakers",
    autocomplete: "off",
    required: true,
  });
  return [
    name,
    [
      field(label, name),
      h(
        "datalist",
        { id: "speakers", hidden: true },
        bench.speakers.map((value) => h("option", { value })),
      ),
    ],
  ];
}

export function askToRename(bench) {
  const names = bench.speakers.map((name) => [name, name]);
  if (bench.sentences.some(({ speaker }) => !speaker))
    names.push(["", t("Sentences with no speaker")]);
  const old = select(names, bench.current?.speaker);
  const [name, nameParts] = nameField(bench, t("New name"));
  const effect = h("p.quiet", { role: "status" });

  function explain() {
    const merging = name.value.trim() !== old.value && bench.speakers.includes(name.value.trim());
    fill(
      effect,
      merging
        ? t("This merges them: all their sentences will be {name}’s.", { name: name.value.trim() })
        : t("To merge two speakers, give one the other’s name."),
    );
  }
  old.oninput = name.oninput = explain;
  explain();
  askAndSend(
    t("Rename or merge speakers"),
    [field(t("Speaker"), old), nameParts, effect],
    t("Save"),
    async (headers) => {
      await request("POST", `${bench.path}/speakers`, {
        body: { old: old.value || null, new: name.value },
        headers,
      });
      await bench.reload();
    },
  );
}

export function askForSpeaker(bench, sentence) {
  const [name, nameParts] = nameField(bench, t("Speaker"));
  const reach = bench.sentences.slice(sentence.index, sentence.index + FARTHEST);
  const opening = ({ start, speaker, text }) =>
    [
      clock(start),
      speaker,
      text.length > OPENING_CHARACTERS ? `${text.slice(0, OPENING_CHARACTERS)}…` : text,
    ]
      .filter(Boolean)
      .join(" · ");
  const last = select(
    reach.map((each, at) => [at, at ? opening(each) : t("Only this sentence")]),
    0,
  );
  const said = h(
    "blockquote.serif",
    writtenIn(sentence),
    h("bdi.who", sentence.speaker),
    " ",
    sentence.text,
  );
  askAndSend(
    t("Change the speaker"),
    [said, nameParts, field(t("From this sentence up to and including"), last)],
    t("Save"),
    async (headers) => {
      // Its place is taken now, as somebody may have joined or split sentences since the dialog opened.
      const { index, id } = reach[last.value];
      await bench.request("PUT", sentence, "/speaker", {
        body: { speaker: name.value, last: index, last_sentence: id },
        headers,
      });
      await bench.reload();
    },
  );
}

// Correcting the open sentence: its words, where it ends, and the claim that it makes.

import { button, field, fill, h, writtenIn } from "../dom.js";
import { plainly } from "../messages.js";
import { complain } from "../notices.js";
import { t } from "../wording.js";
import { askAndSend } from "./asking.js";
import { askForSpeaker } from "./speakers.js";

export function correctionPanel(bench) {
  const offer = (label, act) => button(".small", () => act(bench, bench.current), label);
  const neighbour = (sentence, step) => bench.sentences[sentence.index + step];
  const before = offer(t("Join with the sentence before"), (_, sentence) =>
    askToJoin(bench, neighbour(sentence, -1), sentence),
  );
  const after = offer(t("Join with the next sentence"), (_, sentence) =>
    askToJoin(bench, sentence, neighbour(sentence, 1)),
  );
  const split = offer(t("Split the sentence"), askToSplit);
  bench.on("selected added revised", () => {
    if (!bench.current) return;
    before.disabled = !neighbour(bench.current, -1);
    after.disabled = !neighbour(bench.current, 1);
    split.disabled = !/\s/.test(bench.current.text);
  });
  return h(
    "div.offers",
    offer(t("Reword the claim"), askToReword),
    offer(t("Fix a word"), askToFix),
    offer(t("Change the speaker"), askForSpeaker),
    split,
    before,
    after,
  );
}

const quoted = (sentence, text = sentence.text) => h("blockquote.serif", writtenIn(sentence), text);

/** If somebody changes the same words meanwhile, theirs are shown, and sending again replaces them. */
function askForText(bench, sentence, { heading, about, label, action, part, ending, required }) {
  const box = h(
    "textarea.serif",
    { ...writtenIn(sentence), rows: 3, required, autofocus: true },
    sentence[part] ?? sentence.text,
  );
  const theirs = h("div.stack");
  let was = sentence[part];
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    box.form.requestSubmit();
  };
  askAndSend(heading, [about, field(label, box), theirs], action, async (headers) => {
    try {
      await bench.request("PUT", sentence, ending, { body: { text: box.value, was }, headers });
    } catch (failure) {
      if (failure.status !== 409 || sentence[part] === was) throw failure;
      was = sentence[part];
      fill(theirs, h("p.quiet", t("It now reads:")), quoted(sentence, was ?? sentence.text));
      throw new Error(
        t("Somebody changed these words meanwhile. Send yours again to replace theirs."),
      );
    }
    await bench.reload();
  });
}

export function askToFix(bench, sentence) {
  const about = h(
    "p.quiet",
    t("For words that were misheard or mistyped. The sentence is scored and searched again."),
  );
  askForText(bench, sentence, {
    heading: t("Fix a word"),
    about,
    label: t("What was said"),
    action: t("Save"),
    part: "text",
    ending: "/text",
    required: true,
  });
}

export function askToReword(bench, sentence) {
  const about = [
    h(
      "p.quiet",
      t(
        "Write the claim so that it stands alone. The spoken words stay beside it. Leave the box empty to go back to them.",
      ),
    ),
    quoted(sentence),
  ];
  askForText(bench, sentence, {
    heading: t("Reword the claim"),
    about,
    label: t("The claim"),
    action: t("Search again"),
    part: "reworded",
    ending: "/wording",
  });
}

function askToJoin(bench, first, second) {
  if (first.speaker && second.speaker && first.speaker !== second.speaker)
    return complain(plainly({ code: "join_two_speakers" }));
  const rated = [first, second].some((each) => bench.decisionOn(each).rating);
  const about = [
    quoted(first, `${first.text} ${second.text}`),
    h("p.quiet", t("The decisions, notes and pins of both are kept.")),
    rated &&
      h("p.quiet", t("A rating stays with the words that it was given for, until you review it.")),
  ];
  askAndSend(t("Join two sentences"), about, t("Join"), async (headers) => {
    await bench.request("POST", first, "/join", { body: { next_sentence: second.id }, headers });
    await bench.reload();
  });
}

function askToSplit(bench, sentence) {
  const { text } = sentence;
  const words = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => [
    index
      ? h(
          "label",
          h("input.unseen", { type: "radio", name: "cut", value: index, required: true }),
          word,
        )
      : word,
    " ",
  ]);
  const cuts = h(
    "div.cuts.serif",
    {
      ...writtenIn(sentence),
      role: "radiogroup",
      "aria-label": t("Choose the word that begins the second sentence."),
    },
    words,
  );
  const isWorkedOn = sentence.decision || sentence.reworded || sentence.pins;
  const half = (value, label) =>
    h("label.row", h("input", { type: "radio", name: "keep", value, required: true }), label);
  const question = t("Which part keeps the decisions, notes and rating?");
  const keeping = h(
    "div.stack.keeping",
    { role: "radiogroup", "aria-label": question },
    h("p", question),
    half("first", t("The first part")),
    half("second", t("The second part")),
  );
  const about = [
    h("p", t("Choose the word that begins the second sentence.")),
    cuts,
    isWorkedOn && keeping,
  ];
  askAndSend(t("Split the sentence"), about, t("Split"), async (headers) => {
    await bench.request("POST", sentence, "/split", {
      body: {
        before: text.slice(0, cuts.querySelector(":checked").value),
        keep: keeping.querySelector(":checked")?.value,
      },
      headers,
    });
    await bench.reload();
  });
}

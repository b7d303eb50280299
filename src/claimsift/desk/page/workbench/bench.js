// One open transcript: its sentences, the filter and the selection. Every pane draws from this.

import { CLAIM_SCORE } from "../scores.js";
import { save, unsaved } from "./saving.js";

const UNDECIDED = { status: null, promoted: false, note: "", rating: "", url: "" };

export const ORDERS = {
  score: (a, b) => b.score - a.score || a.index - b.index,
  spoken: (a, b) => a.index - b.index,
  newest: (a, b) => b.index - a.index,
};

export class Bench {
  selected = null;
  #changes = new EventTarget();
  #ranks = null;

  constructor({ transcript, sentences }, signal) {
    Object.assign(this, { transcript, sentences, signal });
    // A short text may have nothing over the usual cut, and an empty list would be a poor start.
    const least = transcript.claims || transcript.live ? CLAIM_SCORE : 0.25;
    this.filter = { speaker: "", least, status: "", words: "", order: transcript.live ? "newest" : "score" };
  }

  /** "transcript", "filter", "selected", "play", and with a sentence "added" or "changed". */
  on(names, listener) {
    for (const name of names.split(" ")) this.#changes.addEventListener(name, (event) => listener(event.detail));
  }

  emit(name, detail) {
    this.#changes.dispatchEvent(new CustomEvent(name, { detail }));
  }

  get path() {
    return `/transcripts/${this.transcript.id}`;
  }

  get current() {
    return this.sentences[this.selected];
  }

  receive(sentence) {
    const known = this.sentences[sentence.index];
    if (known) Object.assign(known, sentence);
    else [this.sentences[sentence.index], this.#ranks] = [sentence, null];
    this.emit(known ? "changed" : "added", known ?? sentence);
  }

  setFilter(changes) {
    Object.assign(this.filter, changes);
    this.emit("filter");
  }

  select(sentence) {
    this.selected = sentence?.index ?? null;
    history.replaceState(null, "", `#${this.path}${sentence ? `/${sentence.index}` : ""}`);
    this.emit("selected", sentence);
  }

  /** With this person's changes that are still on their way to the desk. */
  decisionOn(sentence) {
    return { ...UNDECIDED, ...sentence.decision, ...unsaved(this.#decisionPath(sentence)) };
  }

  decide(sentence, changes, delay = 0) {
    save("PATCH", this.#decisionPath(sentence), changes, delay, (stored) => {
      if (stored) sentence.decision = stored.decision;
      this.emit("changed", sentence);
    });
    this.emit("changed", sentence);
  }

  rankOf(sentence) {
    this.#ranks ??= new Map(this.sentences.toSorted(ORDERS.score).map(({ index }, at) => [index, at + 1]));
    return this.#ranks.get(sentence.index);
  }

  /** A sentence that a person chose, or that was checked before, is a claim whatever the ranker made of it. */
  isClaim(sentence) {
    if (sentence.score >= this.filter.least || sentence.found?.fact_checks.length) return true;
    const { promoted, status } = this.decisionOn(sentence);
    return promoted || (status !== null && (sentence.score < CLAIM_SCORE || status === this.filter.status));
  }

  isInView({ speaker, text }) {
    const { speaker: wanted, words } = this.filter;
    return (!wanted || speaker === wanted) && (!words || folded(text).includes(folded(words)));
  }

  /** A search for words looks at every sentence, as that is how a missed claim is found. */
  listed() {
    const { status, order, words } = this.filter;
    const hasStatus = (sentence) => !status || (this.decisionOn(sentence).status ?? "undecided") === status;
    return this.sentences.filter((s) => (words || this.isClaim(s)) && this.isInView(s) && hasStatus(s)).sort(ORDERS[order]);
  }

  /** To the next or the previous claim, even if the selected sentence has just left the list. */
  step(direction) {
    const listed = direction > 0 ? this.listed() : this.listed().reverse();
    const beyond = (other) => ORDERS[this.filter.order](other, this.current) * direction > 0;
    const next = this.current ? listed.find(beyond) : this.listed()[0];
    if (next) this.select(next);
  }

  #decisionPath(sentence) {
    return `${this.path}/sentences/${sentence.index}/decision`;
  }
}

/** Without case, accents, vowel marks or the hamza, which people leave out when they search. */
const folded = (text) => text.normalize("NFKD").replace(/[\p{M}\u0640]/gu, "").toLowerCase();

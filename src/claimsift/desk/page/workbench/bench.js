// One open transcript: its sentences, the filter and the selection. Every pane draws from this.

import { ANSWER_MILLISECONDS, request } from "../api.js";
import { CLAIM_SCORE, priorityOf } from "../scores.js";
import { Drafts } from "./drafts.js";
import { unsaved } from "./saving.js";

const UNDECIDED = { status: null, promoted: false, rating: "", url: "", assigned: null, notes: [] };
export const UNFILTERED = {
  speaker: "",
  status: "",
  person: "",
  words: "",
  subject: "",
  mode: "",
  kind: "",
};

export class Bench {
  current = null;
  /** The sentence from which the recording is playing. */
  playedFrom = null;
  /** While words are being looked for, those found in each sentence, by its id. */
  found = null;
  /** The names that claims can be assigned to. */
  people = [];
  /** Other people's windows on this transcript. */
  viewers = [];
  #changes = new EventTarget();
  #ranks = null;
  #loading = Promise.resolve();
  #nextLoad = null;

  constructor({ transcript, sentences, revision, searched, followed }, signal) {
    Object.assign(this, {
      transcript,
      sentences,
      revision,
      searched,
      followed,
      signal,
      edition: transcript.edition,
    });
    // A short text may have nothing over the usual cut, and an empty list would be a poor start.
    const least = transcript.claims || transcript.live ? CLAIM_SCORE : 0.25;
    this.filter = { ...UNFILTERED, least, order: transcript.live ? "newest" : "score" };
    this.drafts = new Drafts(transcript);
    this.on("changed", (sentence) => sentence === this.current && this.emit("touched"));
  }

  /**
   * "transcript", "revised" (words, speakers or numbering), "loaded", "library", "filter", "found", "people", "viewers", "player", "rate",
   * "touched" (the open claim changed), and with a sentence "selected", "play", "added", "changed" or "evidence".
   */
  on(names, listener, signal) {
    for (const name of names.split(" "))
      this.#changes.addEventListener(name, (event) => listener(event.detail), { signal });
  }

  emit(name, detail) {
    // An answer may be about a sentence that has since become part of another.
    while (detail?.heir) detail = detail.heir;
    this.#changes.dispatchEvent(new CustomEvent(name, { detail }));
  }

  get path() {
    return `/transcripts/${this.transcript.id}`;
  }

  get speakers() {
    return [...new Set(this.sentences.map(({ speaker }) => speaker).filter(Boolean))].sort();
  }

  pathOf(sentence) {
    return `${this.path}/sentences/${sentence.index}`;
  }

  /** A request about a sentence, which follows it if somebody's join or split has just renumbered it. */
  async request(method, sentence, ending, options = {}) {
    const { index, id } = sentence;
    try {
      return await request(method, this.pathOf(sentence) + ending, {
        ...options,
        query: { sentence: id },
      });
    } catch (failure) {
      if (failure.status !== 409) throw failure;
      await this.reload();
      if (sentence.index === index) throw failure;
      return this.request(method, sentence, ending, options);
    }
  }

  /** Resolves once the page holds what the desk held at some moment after this call. */
  reload() {
    const load = async () => {
      this.#nextLoad = null;
      this.#adopt(
        await request("GET", this.path, { signal: AbortSignal.timeout(4 * ANSWER_MILLISECONDS) }),
      );
    };
    return (this.#nextLoad ??= this.#loading = this.#loading.then(load, load));
  }

  /** A sentence stays the same object for as long as it has the same id. */
  #adopt({ transcript, sentences, revision, searched, followed, last_event }) {
    const known = new Map(this.sentences.map((sentence) => [sentence.id, sentence]));
    const revised =
      transcript.edition !== this.edition ||
      sentences.length !== known.size ||
      sentences.some((s) => s.text !== known.get(s.id)?.text);
    const restocked = revision !== this.revision;
    const changed = [];
    this.sentences = sentences.map((sentence) => {
      const own = known.get(sentence.id) ?? sentence;
      if (JSON.stringify(own) !== JSON.stringify({ ...own, ...sentence })) changed.push(own);
      known.delete(sentence.id);
      return Object.assign(own, sentence);
    });
    Object.assign(this, { transcript, revision, searched, followed, edition: transcript.edition });
    this.#ranks = null;
    const open = this.current;
    for (const gone of known.values()) {
      gone.heir =
        this.sentences
          .slice(Math.max(gone.index - 1, 0))
          .find(({ text }) => text.includes(gone.text)) ??
        this.sentences[gone.index] ??
        this.sentences.at(-1);
      this.drafts.handOver(gone);
      if (gone === open) this.current = gone.heir;
    }
    if (revised) this.emit("revised");
    if (this.current !== open) this.select(this.current);
    for (const sentence of changed) this.emit("changed", sentence);
    this.emit("transcript");
    if (restocked) this.emit("library");
    this.emit("loaded", last_event);
  }

  /** False if it does not fit the transcript as the page has it. */
  receive(sentence) {
    const known = this.sentences[sentence.index];
    if (
      known
        ? known.id !== sentence.id || known.text !== sentence.text
        : sentence.index > this.sentences.length
    )
      return false;
    if (!known || priorityOf(known) !== priorityOf(sentence)) this.#ranks = null;
    if (known) Object.assign(known, sentence);
    else this.sentences[sentence.index] = sentence;
    this.emit(known ? "changed" : "added", known ?? sentence);
    return true;
  }

  setFilter(changes) {
    Object.assign(this.filter, changes);
    this.emit("filter");
  }

  select(sentence) {
    this.current = sentence ?? null;
    this.emit("selected", this.current);
  }

  /** With this person's changes that are still on their way to the desk. */
  decisionOn(sentence) {
    return Object.assign({ ...UNDECIDED }, sentence.decision, ...unsaved(sentence, "decision"));
  }

  rankOf(sentence) {
    const ranksBy = (order) =>
      new Map(this.sentences.toSorted(order).map((each, at) => [each, at + 1]));
    this.#ranks ??= [ranksBy(byScore), ranksBy((a, b) => b.score - a.score || a.index - b.index)];
    return this.#ranks[0].get(sentence);
  }

  /** Whether its score alone would give it a worse place. */
  hasRisen(sentence) {
    return this.rankOf(sentence) < this.#ranks[1].get(sentence);
  }
}

export const byScore = (a, b) => priorityOf(b) - priorityOf(a) || a.index - b.index;

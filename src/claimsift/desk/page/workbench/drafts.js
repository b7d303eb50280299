// What has been typed about a sentence and not sent. It stays for as long as the tab is open.

import { session } from "../session.js";

/** Each person has their own, as two may take turns at one window. */
export const storageKey = (what, { id, added }) =>
  JSON.stringify([what, session.person, id, added]);

export class Drafts {
  #key;
  #drafts;

  constructor(transcript) {
    this.#key = storageKey("drafts", transcript);
    this.#drafts = JSON.parse(sessionStorage.getItem(this.#key)) ?? {};
  }

  get any() {
    return Object.values(this.#drafts).some((own) => Object.keys(own).length);
  }

  /** For each field, its `text`, and what was `seen` in the field when the typing began. */
  of(sentence) {
    return this.#drafts[sentence.id] ?? {};
  }

  /** Null forgets it. */
  keep(sentence, name, draft) {
    const own = (this.#drafts[sentence.id] ??= {});
    if (draft) own[name] = draft;
    else delete own[name];
    sessionStorage.setItem(this.#key, JSON.stringify(this.#drafts));
  }

  /** Takes back what could not be sent. A note goes before whatever has been typed since. */
  restore(sentence, name, draft) {
    while (sentence.heir) sentence = sentence.heir;
    const later = this.of(sentence)[name];
    this.keep(
      sentence,
      name,
      later && name === "note" ? { text: `${draft.text}\n${later.text}` } : (later ?? draft),
    );
  }

  /** When a sentence has become part of another, its `heir`. */
  handOver(sentence) {
    for (const [name, draft] of Object.entries(this.of(sentence))) {
      this.keep(sentence, name, null);
      this.restore(sentence, name, draft);
    }
  }
}

// Typing that the server has not confirmed, kept in the browser's storage in case the page dies.
// A draft has its `place`, the `base` that the server had and the `text` now; one made on a document
// also has the update. Whichever page loads next sends it through the outbox, and needs no editor.

import { queue, send } from "../line/outbox.js";
import { seat, shelf } from "../page.js";

const unsent = shelf("localStorage", `text:${seat}`);
const refused = shelf("localStorage", `refused-text:${seat}`);
// Where storage is blocked, this is all there is.
const refusedHere = new Map();

/** One editor's place in storage. Two tabs never share one. */
export class Slot {
  key = `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  stored = null;

  keep(draft) {
    unsent.set(this.key, draft);
    this.stored = unsent.get(this.key);
  }

  clear() {
    unsent.remove(this.key);
    this.stored = null;
  }

  /** The draft, if another tab has taken it for a leftover and is sending it. */
  taken() {
    const draft = this.stored;
    if (!draft || unsent.get(this.key)) return null;
    this.stored = null;
    return draft;
  }
}

export function handOver({ place, ...form }) {
  const target = `edit-text/?${new URLSearchParams({ place })}`;
  send(target, new URLSearchParams(form).toString(), { place, label: "Save what you wrote", unattended: true });
}

export function handOverLeftovers() {
  for (const key of unsent.keys()) {
    const draft = unsent.get(key);
    if (draft) handOver(draft);
    unsent.remove(key);
  }
}

const formOf = (tap) => Object.fromEntries(new URLSearchParams(tap.body));

export function lastQueued(place) {
  const tap = queue.findLast((each) => each.place === place);
  return tap && formOf(tap);
}

/** Several refusals in a row make one draft, from the first one's base to the last one's text. */
export function keepRefused(place, tap) {
  const { base, text } = formOf(tap);
  const draft = { base: (takeRefused(place) ?? { base }).base, text };
  refusedHere.set(place, draft);
  refused.set(place, draft);
}

export function takeRefused(place) {
  const draft = refused.get(place) ?? refusedHere.get(place);
  refusedHere.delete(place);
  refused.remove(place);
  return draft;
}

// A text as a Yjs document. Like the library, which is handed in, this loads only when someone edits.

import { editsOf } from "./field.js";

const TYPED = "typed here";
// Past this size, an update is worth rebuilding without the deleted words that Undo holds on to.
const LARGE = 50_000;

const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

function make(text, { at, remove, insert }) {
  text.insert(at, insert);
  text.delete(at + insert.length, remove);
}

/** The edits that something makes to a Y.Text. */
function watching(text, act) {
  const edits = [];
  const note = (event) => edits.push(...editsOf(event.delta));
  text.observe(note);
  act();
  text.unobserve(note);
  return edits;
}

export class TextDocument {
  constructor(Y, update) {
    this.Y = Y;
    this.doc = new Y.Doc();
    this.shared = this.doc.getText("text");
    this.history = new Y.UndoManager(this.shared, { trackedOrigins: new Set([TYPED]) });
    this.ownIds = new Set();
    this.receive(update);
    this.takeHighestId();
  }

  get text() {
    return this.shared.toString();
  }

  get vector() {
    return toBase64(this.Y.encodeStateVector(this.doc));
  }

  /**
   * Where two people write at one spot, Yjs puts the lower id first. So whoever starts after
   * another's words takes a higher id than theirs, and the rest of that sentence stays in one piece.
   */
  takeHighestId() {
    const known = this.Y.decodeStateVector(this.Y.encodeStateVector(this.doc)).keys();
    this.doc.clientID = Math.max(0, ...known) + 1 + crypto.getRandomValues(new Uint32Array(1))[0];
    this.ownIds.add(this.doc.clientID);
  }

  writerBefore(index) {
    return this.Y.createRelativePositionFromTypeIndex(this.shared, index, -1).item?.client;
  }

  wroteUpTo(index) {
    return this.ownIds.has(this.writerBefore(index));
  }

  edit(edit) {
    if (edit.insert && this.writerBefore(edit.at) > this.doc.clientID) this.takeHighestId();
    this.doc.transact(() => make(this.shared, edit), TYPED);
  }

  /** Returns the edits that the update makes. */
  receive(update) {
    return watching(this.shared, () => this.Y.applyUpdate(this.doc, fromBase64(update)));
  }

  /** "undo" or "redo" what was typed here, and nobody else's words. Returns the edits. */
  travel(way) {
    return watching(this.shared, () => this.history[way]());
  }

  since(vector) {
    const { Y } = this;
    const update = Y.encodeStateAsUpdate(this.doc, fromBase64(vector));
    if (update.length < LARGE) return toBase64(update);
    const lean = new Y.Doc();
    Y.applyUpdate(lean, Y.encodeStateAsUpdate(this.doc));
    return toBase64(Y.encodeStateAsUpdate(lean, fromBase64(vector)));
  }

  /** Does someone who knows `theirs` know all of `ours`? */
  covers(theirs, ours) {
    const [known, wanted] = [theirs, ours].map((vector) => this.Y.decodeStateVector(fromBase64(vector)));
    return [...wanted].every(([client, clock]) => clock <= (known.get(client) ?? 0));
  }
}

/** Two lists of edits to one base, each as it must be made after the other. */
export function reconciled(Y, base, theirs, mine) {
  const seed = new Y.Doc();
  seed.getText().insert(0, base);
  const forks = [theirs, mine].map((edits, order) => {
    const fork = new Y.Doc();
    Y.applyUpdate(fork, Y.encodeStateAsUpdate(seed));
    fork.clientID = seed.clientID + 1 + order;
    for (const edit of edits) make(fork.getText(), edit);
    return fork;
  });
  const [fromThem, fromMe] = forks.map((fork) => Y.encodeStateAsUpdate(fork));
  const after = (fork, update) => watching(fork.getText(), () => Y.applyUpdate(fork, update));
  return { mine: after(forks[0], fromMe), theirs: after(forks[1], fromThem) };
}

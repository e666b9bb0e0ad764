// One text being edited. It takes keys at once, and lists them as edits to the text that it opened
// on. When the library and the server's document have both arrived, it joins: those edits are
// replayed on the document, and from then on it exchanges updates.

import { Box } from "./box.js";
import { handOver, lastQueued, Slot } from "./drafts.js";
import { difference, editsOf, show } from "./field.js";
import { exchange, library, Refused } from "./server.js";

const SAVE_MS = 350;
// Each save has the whole text drawn and sent to every page, so a long one is saved less often.
const MS_PER_CHARACTER = 0.03;
const RETRY_MS = 1500;

export class Editor {
  isOpen = false;
  composing = false;
  slot = new Slot();
  // The document, its lineage and what the server knows of it; until then, the edits so far.
  joined = null;
  edits = [];
  // How many changes were made here, and how many of those the server has.
  made = 0;
  saved = 0;
  refusal = "";

  constructor(host, text, onGone) {
    this.place = host.dataset.place;
    this.source = host.dataset.source;
    this.onGone = onGone;
    this.box = new Box(host, text);
    this.field = this.box.field;
    // The text as the server last had it, and as it was after the last change here.
    this.base = this.text = this.field.value;
    this.listen();
    this.showState();
  }

  get unsaved() {
    return this.saved < this.made;
  }

  listen() {
    const { field } = this;
    field.addEventListener("input", () => this.typed());
    field.addEventListener("compositionstart", () => (this.composing = true));
    field.addEventListener("compositionend", () => {
      this.composing = false;
      this.saveSoon();
    });
    // The browser's own history is lost whenever another's words are put in the box.
    field.addEventListener("keydown", (event) => this.travel(event, historyKey(event)));
    field.addEventListener("beforeinput", (event) => this.travel(event, HISTORY_INPUTS[event.inputType]));
    this.box.doneButton.addEventListener("click", () => this.close());
  }

  open() {
    this.isOpen = true;
    this.showState();
    this.box.focusField();
    this.save();
  }

  close() {
    this.isOpen = false;
    this.showState();
    this.box.focusEditButton();
    this.save();
  }

  /** Take back a draft that the server refused, along with anything typed since. */
  resume(draft) {
    if (!this.unsaved) this.field.value = this.text = this.base = draft.text;
    this.edits.unshift(difference(draft.base, this.base));
    this.base = draft.base;
    this.isOpen = true;
    this.changed();
  }

  drawnIn(host) {
    // A page that was deleted or hidden under its writer may have come back.
    const isBack = host !== this.box.host;
    this.box.mount(host);
    const { source } = host.dataset;
    if (isBack || (source !== this.source && source !== this.text)) this.saveSoon();
    this.source = source;
  }

  // Changes made here

  typed() {
    const edit = difference(this.text, this.field.value, this.field.selectionEnd);
    if (!edit.remove && !edit.insert) return;
    this.forgetWhatWasTaken();
    if (this.joined) this.joined.document.edit(edit);
    else this.edits.push(edit);
    this.changed();
  }

  travel(event, way) {
    if (!way || !this.joined || this.composing) return;
    event.preventDefault();
    const edits = this.joined.document.travel(way);
    for (const { at, remove, insert } of edits) this.field.setRangeText(insert, at, at + remove, "end");
    if (edits.length) this.changed();
  }

  changed() {
    this.text = this.field.value;
    this.made++;
    this.slot.keep(this.draft());
    this.showState();
    this.saveSoon();
  }

  draft() {
    return { place: this.place, base: this.base, text: this.text, ...(this.joined && this.outgoing()) };
  }

  /** The page is going. The outbox outlives it. */
  leave() {
    this.forgetWhatWasTaken();
    if (!this.unsaved) return;
    handOver(this.draft());
    this.slot.clear();
    if (!this.joined) this.startFromHere();
  }

  /** Updates may be sent twice, but plain edits would then be made twice. */
  forgetWhatWasTaken() {
    if (!this.joined && this.slot.taken()) this.startFromHere();
  }

  startFromHere() {
    this.base = this.text;
    this.edits = [];
    this.saved = this.made;
  }

  // Talking to the server, one request at a time

  saveSoon(delay = SAVE_MS + this.text.length * MS_PER_CHARACTER) {
    this.timer ??= setTimeout(() => this.save(), delay);
  }

  async save() {
    this.timer = clearTimeout(this.timer);
    if (this.goIfFinished()) return;
    if (this.busy) return void (this.again = true);
    [this.busy, this.again] = [true, false];
    try {
      await (this.joined ? this.sync() : this.join());
      this.unreachable = false;
    } catch (error) {
      if (error instanceof Refused) this.refusal = error.message;
      else this.unreachable = true;
    }
    this.busy = false;
    if (!this.unsaved) this.slot.clear();
    else if (this.joined) this.slot.keep(this.draft());
    this.showState();
    if (this.goIfFinished()) return;
    if (this.unreachable) this.saveSoon(RETRY_MS);
    else if (this.again) this.saveSoon();
  }

  post(form) {
    return exchange(this.place, form);
  }

  async join() {
    // What is in the outbox comes first, and says when it has been delivered.
    if (lastQueued(this.place)) return;
    const { base } = this;
    const libraries = this.box.host.dataset.libraries.split(" ").map(library);
    const [answer, Y, { reconciled, TextDocument }] = await Promise.all([this.post({ opened_on: base }), ...libraries]);
    this.forgetWhatWasTaken();
    const meanwhile = editsOf(answer.meanwhile);
    if (base !== this.base || (this.composing && meanwhile.length)) return void (this.again = true);

    const document = new TextDocument(Y, answer.update);
    const { mine, theirs } = reconciled(Y, base, meanwhile, this.edits);
    this.base = document.text;
    for (const edit of mine) document.edit(edit);
    this.receive(theirs, this.edits.length > 0);
    this.joined = { document, lineage: answer.lineage, known: answer.vector };
    this.edits = [];
    this.refusal = "";
    this.again ||= this.unsaved;
  }

  outgoing() {
    const { document, lineage, known } = this.joined;
    return { lineage, have: document.vector, update: document.since(known), own: [...document.ownIds].join() };
  }

  async sync() {
    const { made, text, joined } = this;
    const form = this.outgoing();
    let answer;
    try {
      answer = await this.post(form);
      this.refusal = "";
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.refusal = error.message;
      // Others' changes still come, as this text may be too long only together with theirs.
      answer = await this.post({ lineage: form.lineage, have: form.have });
    }
    if (answer.lineage !== joined.lineage) return this.startOver();

    // A server restored from a backup knows less than it did, and is sent the rest next time.
    joined.known = answer.vector;
    if (!this.refusal) {
      if (joined.document.covers(answer.vector, form.have)) [this.saved, this.base] = [made, text];
      else this.again = true;
    }
    // Touching the box would end a phone keyboard's composition. Its end asks again.
    if (this.composing) return;
    const midSentence = joined.document.wroteUpTo(this.field.selectionStart);
    this.receive(joined.document.receive(answer.update), midSentence);
    if (!this.unsaved) this.base = this.text;
  }

  receive(edits, midSentence) {
    show(this.field, edits, midSentence);
    this.text = this.field.value;
  }

  /** The server has begun a new document, so what it has not had goes as plain text. */
  startOver() {
    this.joined = null;
    if (this.unsaved) handOver(this.draft());
    this.startFromHere();
    this.again = true;
  }

  // What is shown

  goIfFinished() {
    if (this.gone) return true;
    if (this.isOpen || this.unsaved || lastQueued(this.place)) return false;
    // That ends the stretch of editing. If it never arrives, a pause does.
    if (this.made) this.post({ done: 1 }).catch(() => {});
    this.slot.clear();
    this.box.remove();
    this.onGone();
    return (this.gone = true);
  }

  showState() {
    const queued = lastQueued(this.place);
    const held = queued || this.unreachable || this.refusal;
    const waiting = held ? "Not saved yet. Kept on this device." : "Saving…";
    const status = this.unsaved || queued ? waiting : "Saved";
    this.box.show({ open: this.isOpen, status, refusal: this.refusal });
  }
}

const HISTORY_INPUTS = { historyUndo: "undo", historyRedo: "redo" };

function historyKey(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return null;
  // On a keyboard of another script, the key's place counts.
  const key = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" && event.ctrlKey ? "redo" : null;
}

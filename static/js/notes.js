// Notes save themselves. Each save says what it started from, so the server can merge.

import { version } from "./live.js";
import { queue, send } from "./outbox.js";
import { all, hear, on, seat, shelf } from "./page.js";

const PAUSE_MS = 700;
// Typing that has not reached the outbox yet, in case the browser is killed.
const unsaved = shelf("localStorage", `note:${seat}`);
const states = new WeakMap();

function stateOf(field) {
  if (!states.has(field)) states.set(field, { base: field.defaultValue, awaited: 0 });
  return states.get(field);
}

function post(book, base, text) {
  send(`write-note/?book=${book}`, new URLSearchParams({ base, text }).toString(), { book, label: "Save the note" });
  unsaved.remove(book);
}

function save(field) {
  const state = stateOf(field);
  clearTimeout(state.timer);
  state.refusedBase = undefined;
  if (field.value !== state.base) post(field.dataset.note, state.base, field.value);
  else unsaved.remove(field.dataset.note);
  state.base = field.value;
}

/** Take the server's text, once it holds everything typed here. */
function follow(field) {
  const state = stateOf(field);
  const { saved, note } = field.dataset;
  const behind = version < state.awaited || queue.some((tap) => tap.book === note);
  if (saved === undefined || behind || field.value !== state.base) return;
  replaceText(field, saved);
  state.base = saved;
  delete field.dataset.saved;
}

/** Replace only the stretch that differs, which keeps the caret by the words that it was at. */
function replaceText(field, text) {
  const old = field.value;
  let start = 0;
  let end = 0;
  while (start < old.length && old[start] === text[start]) start++;
  while (end < Math.min(old.length, text.length) - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  if (old !== text) field.setRangeText(text.slice(start, text.length - end), start, old.length - end, "preserve");
}

const fields = () => all("[data-note]");
const fieldOf = (tap) => fields().find((field) => field.dataset.note === tap.book);

on("input", "[data-note]", (field) => {
  const state = stateOf(field);
  state.typed = true;
  unsaved.set(field.dataset.note, { base: state.base, text: field.value });
  clearTimeout(state.timer);
  state.timer = setTimeout(save, PAUSE_MS, field);
});
on("focusout", "[data-note]", save);
addEventListener("pagehide", () => fields().forEach(save));
document.addEventListener("visibilitychange", () => document.hidden && fields().forEach(save));

hear("drawn", () => fields().forEach(follow));
hear("done", (done) => {
  const field = fieldOf(done.tap);
  if (!field) return;
  stateOf(field).awaited = done.version;
  follow(field);
});
// Refused text stays in its field and on the shelf, as a change from what the server last took.
hear("refused", ({ tap }) => {
  const field = fieldOf(tap);
  if (!field) return;
  const state = stateOf(field);
  const sent = new URLSearchParams(tap.body);
  if (field.value === state.base && !state.typed) field.value = sent.get("text");
  state.base = state.refusedBase ??= sent.get("base");
  unsaved.set(tap.book, { base: state.base, text: field.value });
});

for (const book of unsaved.keys()) post(book, unsaved.get(book).base, unsaved.get(book).text);

// Bringing part of the page up to date without disturbing what someone is doing in it.

import { all, on } from "./page.js";

const TURNED_TO = "[data-tab], [data-part], [data-needs], [data-book]";

const edited = new WeakSet();
const unchanged = new WeakSet();

/** A field, with those that it switches off. */
export function group(field) {
  const exclusive = field.type === "radio" || field.matches("[data-most='1'] [type=checkbox]");
  if (!exclusive || !field.form) return [field];
  return [...field.form.querySelectorAll(`[name="${CSS.escape(field.name)}"]`)];
}

export const markEdited = (field) => group(field).forEach((each) => edited.add(each));
export const forgetEdits = (form) => [...form.elements].forEach((field) => edited.delete(field));

on("input", "input, select, textarea", markEdited);

function mayUpdate(attribute, element) {
  if (["open", "aria-current", "data-reading"].includes(attribute)) return false;
  const field = element.closest("select") ?? element;
  return !(["value", "checked", "selected"].includes(attribute) && edited.has(field));
}

function mayMorph(old, fresh) {
  // Only the page knows which tab is open. Its other classes are the server's: the old element may get a new job.
  if (old.matches?.(TURNED_TO) && fresh.matches?.(TURNED_TO)) {
    fresh.classList.toggle("current", old.classList.contains("current"));
  }
  if (old.id !== fresh.id) return true;
  // `data-keep` marks what scripts fill in. A part that has grown into one keeps what is open in it.
  const isKept = Boolean(old.id) && fresh.hasAttribute("data-keep");
  if (isKept && fresh.dataset.later) Object.assign(old.dataset, fresh.dataset);
  return !(isKept || unchanged.has(fresh));
}

export function morph(old, fresh) {
  // The server only names a panel that the page has. The copy is for when the morph cannot move the original.
  for (const named of all("[data-same]", fresh)) {
    const copy = document.getElementById(named.id)?.cloneNode(true);
    if (!copy) continue;
    unchanged.add(copy);
    named.replaceWith(copy);
  }
  Idiomorph.morph(old, fresh, { callbacks: { beforeAttributeUpdated: mayUpdate, beforeNodeMorphed: mayMorph } });
}

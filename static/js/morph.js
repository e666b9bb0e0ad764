// Bringing part of the page up to date without disturbing what someone is doing in it.

import { on } from "./page.js";

const edited = new WeakSet();
const group = (field) => (field.type === "radio" ? field.form.querySelectorAll(`[name="${CSS.escape(field.name)}"]`) : [field]);

export const markEdited = (field) => group(field).forEach((each) => edited.add(each));
export const forgetEdits = (form) => [...form.elements].forEach((field) => edited.delete(field));

on("input", "input, select, textarea", markEdited);

function mayUpdate(attribute, element) {
  if (attribute === "open" || attribute === "aria-current") return false;
  if (attribute === "class" && element.dataset.tab) return false;
  const field = element.closest("select") ?? element;
  return !(["value", "checked", "selected"].includes(attribute) && edited.has(field));
}

function mayMorph(old, fresh) {
  if (!old.dataset) return true;
  // A note merges its own text, and `data-keep` marks what scripts fill in.
  if (old.dataset.note && old.id === fresh.id) old.dataset.saved = fresh.value;
  return !(old.id === fresh.id && (old.dataset.note || "keep" in old.dataset));
}

export function morph(old, fresh) {
  Idiomorph.morph(old, fresh, { callbacks: { beforeAttributeUpdated: mayUpdate, beforeNodeMorphed: mayMorph } });
}

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    morph(target, fragment.firstElementChild);
    return [target];
  },
});

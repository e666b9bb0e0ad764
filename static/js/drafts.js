// A half-filled form on the page, such as a step of creation, survives a reload.

import { forgetEdits, markEdited } from "./morph.js";
import { all, on, seat, shelf } from "./page.js";

const drafts = shelf("sessionStorage", `draft:${seat}`);
const FORMS = "[data-panel] form[id]";

// A field named "id" would stand in for `form.id`.
export const idOf = (form) => form.getAttribute("id");

on("input", FORMS, (form) => drafts.set(idOf(form), [...new FormData(form)]));

export function clearDraft(id, form) {
  drafts.remove(id);
  if (!form) return;
  forgetEdits(form);
  if (!("stepOfCreation" in form.dataset)) form.reset();
}

for (const form of all(FORMS)) {
  const draft = drafts.get(idOf(form));
  for (const field of draft ? all("input:not([type=hidden]), select, textarea", form) : []) {
    const values = draft.filter(([name]) => name === field.name).map(([, value]) => value);
    if (["checkbox", "radio"].includes(field.type)) field.checked = values.includes(field.value);
    else field.value = values[0] ?? field.value;
    markEdited(field);
  }
}

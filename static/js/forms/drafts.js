// What is typed or ticked in a form is kept until it has been sent. It comes back when its field does: after a
// reload, a step back, a prompt's move to another place, or a dialog's hiding the field for a while.

import "./fields.js"; // First, since it unticks boxes as they are edited.
import { forgetEdits, group, markEdited } from "../morph.js";
import { all, hear, on, seat, shelf } from "../page.js";

const FORMS = "form[data-do]";
const FIELDS = "[name]:is(select, textarea, input:not([type=hidden], [type=file], [type=password]))";

const saved = shelf("sessionStorage", `typed:${seat}`);
// By the address that a form is sent to: each edited field's value.
const drafts = new Map(saved.keys().map((key) => [key, saved.get(key)]));
// Earlier versions kept all of a form's data, by the form's id.
const older = shelf("sessionStorage", `draft:${seat}`);

const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
const propertyOf = (field) => (isTicked(field) ? "checked" : "value");
const nameOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);
const keyOf = (target, inDialog) => (inDialog ? `dialog:${target}` : target);
const keyOfForm = (form) => keyOf(form.dataset.do, form.closest("dialog"));

/** Returns a function that puts it back. */
export function dropDraft(target, inDialog) {
  const key = keyOf(target, inDialog);
  const draft = drafts.get(key);
  drafts.delete(key);
  saved.remove(key);
  return () => draft && keep(key, draft);
}

function keep(key, draft) {
  drafts.set(key, draft);
  saved.set(key, draft);
}

/** The fields in which someone has written words that are not yet sent. */
export function written(form) {
  const draft = drafts.get(keyOfForm(form)) ?? {};
  const texts = all(FIELDS, form).filter((field) => field.matches("textarea, .field:not(.number) > input"));
  return texts.filter((field) => draft[field.name]?.trim());
}

function remember(form, fields) {
  if ("secret" in form.dataset) return;
  const draft = drafts.get(keyOfForm(form)) ?? {};
  for (const field of fields) draft[nameOf(field)] = field[propertyOf(field)];
  keep(keyOfForm(form), draft);
}

/** Fill a form from pairs of name and value, as if they had been typed. */
export function fill(form, pairs) {
  const fields = all(FIELDS, form);
  for (const field of fields) {
    const values = pairs.filter(([name]) => name === field.name).map(([, value]) => value);
    if (isTicked(field)) field.checked = values.includes(field.value);
    else field.value = values[0] ?? field.value;
    markEdited(field);
  }
  remember(form, fields);
}

/** Put the draft into a form, and return the fields that this changed. */
export function restore(form) {
  const draft = drafts.get(keyOfForm(form));
  if (!draft) return [];
  return all(FIELDS, form).filter((field) => {
    const [shown, typed] = [field[propertyOf(field)], draft[nameOf(field)]];
    const offered = !field.options || [...field.options].some((option) => option.value === typed);
    if (typed === undefined || !offered) return false;
    markEdited(field);
    if (shown !== typed) field[propertyOf(field)] = typed;
    return field[propertyOf(field)] !== shown;
  });
}

/** Empty a form on the page that has been sent, unless its writer has gone on since. */
export function clearSent(target, body) {
  const sent = new URLSearchParams(body);
  const forms = all(`[data-panel] ${FORMS}`).filter((form) => form.dataset.do === target);
  const isNewer = (field) => !isTicked(field) && field.value !== (sent.get(field.name) ?? field.value);
  // A box of lines was emptied as it was sent.
  if (forms.some((form) => form.matches("[data-line]") || all(FIELDS, form).some(isNewer))) return;
  dropDraft(target, false);
  for (const form of forms) {
    forgetEdits(form);
    if (!("stepOfCreation" in form.dataset)) form.reset();
  }
}

function restorePage() {
  for (const form of all(`[data-panel] ${FORMS}`)) {
    // A field named "id" would stand in for `form.id`.
    const id = form.getAttribute("id");
    if (older.get(id)) {
      fill(form, older.get(id));
      older.remove(id);
    }
    restore(form);
  }
}

on("input", `${FORMS} ${FIELDS}`, (field) => remember(field.form, group(field)));
hear("drawn", restorePage);
restorePage();

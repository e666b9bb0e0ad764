// Small helps inside forms.

import { all, announceInput, hear, labelOf, on, shelf, tidy } from "../page.js";

// Someone who rolls real dice wants every dice button to open the roll's options.
const preferences = shelf("localStorage", "prefer:");
const ROLLS = ".dice, .stat, .problem [data-do^='roll/']";
export const asksFirst = (button) => button.matches(ROLLS) && preferences.get("ask-first");
const showPreference = () => all("[data-ask-first]").forEach((box) => (box.checked = preferences.get("ask-first")));
on("input", "[data-ask-first]", (box) => preferences.set("ask-first", box.checked));
hear("drawn", showPreference);
showPreference();

const partsOf = (list) => list.split(",").map(tidy).filter(Boolean);
// Suggestions that end alike are one line, and exclude each other: "quick eyes" and "dead eyes".
const lastWord = (text) => text.toLowerCase().split(" ").pop();

/** A list with this pick in place of any other from its line, or without it if it was there. Other words stay. */
function picked(list, pick, line) {
  const had = partsOf(list);
  const isThere = (text) => partsOf(text).every((part) => had.includes(part));
  const earlier = line.filter(isThere).flatMap(partsOf);
  const kept = had.filter((part) => !earlier.includes(part));
  return (isThere(pick) ? kept : [...kept, pick]).join(", ");
}

on("click", "[data-suggest]", (button) => {
  const field = document.getElementById(button.dataset.suggest);
  const pick = labelOf(button);
  const suggestions = all("[data-suggest]", button.parentElement).map(labelOf);
  const line = suggestions.filter((other) => lastWord(other) === lastWord(pick));
  field.value = "addsUp" in button.dataset ? picked(field.value, pick, line) : pick;
  announceInput(field);
});

// "At most one" is drawn with checkboxes, so that the pick can be taken back.
on("input", "[data-most='1'] [type=checkbox]", (box) => {
  for (const other of all("[type=checkbox]", box.closest("fieldset"))) other.checked &&= other === box;
});

// One pick comes either from the boxes or from the list beneath them.
on("input", "[data-most='1'] input, [data-most='1'] [data-further]", (field) => {
  for (const other of all("input:checked, [data-further]", field.closest("fieldset"))) {
    if (other.type === field.type) continue;
    if (other.matches("select")) other.value = "";
    else other.checked = false;
  }
});

/** Plain-HTTP Wi-Fi has no clipboard API, and Safari then copies only what is selected. */
function copySelected(field, button) {
  const folded = field.closest("details:not([open])");
  if (folded) folded.open = true;
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  // If even this fails, the text stays selected, to copy by hand.
  if (!document.execCommand("copy")) return false;
  if (folded) folded.open = false;
  button.focus();
  return true;
}

on("click", "[data-copy]", async (button) => {
  const field = document.getElementById(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    if (!copySelected(field, button)) return;
  }
  const label = button.textContent;
  if (label === "Copied") return;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = label), 1500);
});

on("focusin", "input[readonly]", (field) => field.select());

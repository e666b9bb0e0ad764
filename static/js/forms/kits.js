// A kit's form: options that are there only with others, and options that can be picked several times.
// It is fetched when a form has either.

import { all, announceInput, hear, on } from "../page.js";

const PARTS = "[data-only-with], .copies";

const wordsOf = (part, name) => JSON.parse(part.dataset[name] ?? "[]");
const isPicked = (option) => option.querySelector(":checked") !== null;
const costOf = (box) => Number(box.closest("[data-cost]")?.dataset.cost ?? 0);

function tick(box, checked) {
  box.checked = checked;
  announceInput(box);
}

function metIn(form) {
  const picked = all(".option", form).filter(isPicked);
  const dropped = picked.flatMap((option) => wordsOf(option, "drops"));
  const brought = [...all("fieldset", form), ...picked].flatMap((part) => wordsOf(part, "brings"));
  return brought.filter((word) => !dropped.includes(word));
}

/** What is hidden is unticked, which paints the form again for whatever rested on that. */
function showWhatIsOpen(part) {
  const met = metIn(part.closest("form"));
  part.hidden = !wordsOf(part, "onlyWith").every((word) => met.includes(word));
  if (part.hidden) all("input:checked", part).forEach((box) => tick(box, false));
}

/** The box that a stepper's button would change, if it can go that way. */
function boxFor(button) {
  const [row, field] = [button.closest(".copies"), button.closest("fieldset")];
  if (button.dataset.copies < 0) return all("input:checked", row).pop();
  const box = row.querySelector("input:not(:checked)");
  const spent = all("input:checked", field).reduce((sum, each) => sum + costOf(each), 0);
  return box && spent + costOf(box) <= (field.dataset.budget ?? Infinity) ? box : undefined;
}

function paint() {
  all("[data-only-with]").forEach(showWhatIsOpen);
  for (const row of all(".copies")) {
    const [shown, count] = [row.querySelector("output"), String(all("input:checked", row).length)];
    if (shown.textContent !== count) shown.textContent = count;
    for (const button of all("button", row)) button.setAttribute("aria-disabled", !boxFor(button));
  }
}

on("click", "[data-copies]", (button) => {
  const box = boxFor(button);
  if (box) tick(box, !box.checked);
});
on("input", `form:has(${PARTS})`, paint);
for (const event of ["drawn", "dialog", "asked-again"]) hear(event, paint);
paint();

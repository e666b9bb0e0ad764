// A roll's dialog, made on the spot when the server cannot draw it, so that physical dice work offline.

import { all, labelOf, tidy } from "../page.js";

const ROLL_CALL = "[data-do^='answer/']";

/** Whether this button opens the options of a roll. */
export function opensRoll(button, target) {
  if (!button) return false;
  const form = button.closest("form");
  if (form?.matches(ROLL_CALL)) return Boolean(form.querySelector(".dice"));
  return target.startsWith("roll/") && Boolean(button.matches(".stat, .dice") || diceFor(target));
}

function diceFor(target) {
  const address = `[data-do="${CSS.escape(target)}"]`;
  return document.querySelector(`${address}.dice, ${address} .dice`);
}

export function offlineRoll(button, target) {
  const form = document.getElementById("offline-roll").content.firstElementChild.cloneNode(true);
  const name = button.closest(".move, .prompt")?.querySelector("summary, strong");
  form.dataset.do = target;
  form.querySelector("h2").textContent = name ? tidy(name.textContent) : labelOf(diceFor(target) ?? button);
  const row = button.closest("form") ?? diceFor(target)?.form;
  if (row) form.querySelector(".fields").prepend(...questionsOf(row));
  return form;
}

/** What the move asks first, from its row on the page. There, the last pick is a row of buttons. */
function questionsOf(row) {
  const fields = all(".field", row).map((field) => field.cloneNode(true));
  for (const element of fields.flatMap((field) => [field, ...all("*", field)])) {
    for (const name of ["id", "for", "aria-describedby"].filter((each) => element.hasAttribute(each))) {
      element.setAttribute(name, `dialog-${element.getAttribute(name)}`);
    }
  }
  const picks = all("button[name]", row);
  return picks.length ? [...fields, asRadios(picks)] : fields;
}

function asRadios(picks) {
  const fieldset = document.getElementById("offline-pick").content.firstElementChild.cloneNode(true);
  const blank = fieldset.querySelector(".option");
  fieldset.querySelector("legend").textContent = labelOf(picks[0].closest("[role=group]"));
  const options = picks.map((pick) => {
    const option = blank.cloneNode(true);
    Object.assign(option.querySelector("input"), { name: pick.name, value: pick.value });
    option.querySelector("span").textContent = labelOf(pick);
    return option;
  });
  blank.replaceWith(...options);
  return fieldset;
}

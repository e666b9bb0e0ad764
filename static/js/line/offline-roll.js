// A roll's dialog, made on the spot when the server cannot draw it, so that physical dice work offline.

import { all, labelOf, on, tidy } from "../page.js";
import { problemFrom } from "./toasts.js";

const ROLL_CALL = "[data-do^='answer/']";
const PLAIN_DICE = "dice/";

const copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

/** Whether this button opens the options of a roll. */
export function opensRoll(button, target) {
  if (target === PLAIN_DICE) return true;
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
  if (target === PLAIN_DICE) return copyOf("offline-dice");
  const form = copyOf("offline-roll");
  const name = button.closest(".move, .prompt")?.querySelector("summary, strong");
  form.dataset.do = target;
  form.querySelector("h2").textContent = name ? tidy(name.textContent) : labelOf(diceFor(target) ?? button);
  const row = button.closest("form") ?? diceFor(target)?.form;
  if (row) form.querySelector(".fields").prepend(...questionsOf(row));
  noteDice(form, row ? all(".dice", row) : [diceFor(target) ?? button]);
  return form;
}

/** A move may have dice of its own, and the rules may give it an extra one. */
function noteDice(form, buttons) {
  const own = buttons[0]?.dataset.dice;
  if (own) [form.dataset.count, form.dataset.sides] = own.split("d");
  form.toggleAttribute(
    "data-edge",
    buttons.some((button) => button.querySelector(".edge")),
  );
  const [count, sides] = [Number(form.dataset.count), Number(form.dataset.sides)];
  const faces = [4, 3, 5, 2, 1, 6].slice(0, count).map((face) => Math.min(face, sides));
  form.querySelector("#dialog-dice-hint").textContent =
    `Such as ${faces.join(" ")}${count > 1 ? ", or their total" : ""}`;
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
  const fieldset = copyOf("offline-pick");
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

/** The server would refuse these too, but only when the line is back and the dice are long picked up. */
function faultOf(form) {
  const [count, sides] = [Number(form.dataset.count), Number(form.dataset.sides)];
  const [typed, modifier] = ["dice", "modifier"].map((name) => form.elements[name].value.normalize("NFKC").trim());
  const words = typed.toLowerCase().split(/[\s,+&;/]|and/);
  const dice = words.filter(Boolean).map(Number);
  const within = (least, most) => dice.every((die) => Number.isInteger(die) && least <= die && die <= most);
  const extra = form.hasAttribute("data-edge") || form.elements["dice:edge"].value ? 1 : 0;
  const isEachDie = [count, count + extra].includes(dice.length) && within(1, sides);
  const isThrow = isEachDie || (dice.length === 1 && within(count, count * sides));
  if (typed && !isThrow) {
    const remedy = `Type each die from 1 to ${sides}, or their total from ${count} to ${count * sides}.`;
    return `“${typed}” is not a throw of ${count + extra} ${count + extra > 1 ? "dice" : "die"}. ${remedy}`;
  }
  if (!/^([+−\p{Pd}]?\s*\d+)?$/u.test(modifier)) return `“${modifier}” is no modifier. Type one such as +1 or −2.`;
  return "";
}

// Enter in a field clicks this button too.
on("click", "[data-sides] #dialog-confirm", ({ form }, event) => {
  const fault = faultOf(form);
  if (!fault) return;
  event.preventDefault();
  document.getElementById("dialog-problem").replaceChildren(problemFrom("", fault));
});

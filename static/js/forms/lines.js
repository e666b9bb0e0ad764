// A box that takes one line after another, such as "Add a person". It is free for the next as soon as one is sent.

import { dropDraft, fill } from "./drafts.js";
import { all, announceInput, hear, labelOf, on } from "../page.js";

const LINES = "form[data-line]";

// What is inside `data-stays` holds for the next line too.
hear("tapped", (form) => {
  if (!form.matches(LINES)) return;
  const stays = ([name]) => form.querySelector(`[data-stays] [name="${name}"]`);
  const kept = [...new FormData(form)].filter(stays);
  dropDraft(form.dataset.do, false);
  fill(form, [["line", ""], ...kept]);
});

/** If the tap came from such a box, a function that puts its line back there. */
export function putsLineBack(tap) {
  const form = all(LINES).find((each) => each.dataset.do === tap.target);
  if (!form) return null;
  const putBack = () => fill(form, [...new URLSearchParams(tap.body)]);
  return Object.assign(putBack, { isFree: !form.elements.line.value });
}

// These show only while the box has the focus, so pressing one must not take that away.
on("mousedown", "[data-starts], .hush", (_, event) => event.preventDefault());
on("click", "[data-starts]", (button) => {
  const box = document.getElementById(button.dataset.starts);
  box.value = `${labelOf(button)}, `;
  announceInput(box);
  box.focus();
});

// A box in use has a row of names under it. If that went as the focus did, what is being pressed would move away.
on("mousedown", "body", () => {
  const box = document.querySelector(".one-line:focus-within");
  if (!box) return;
  box.classList.add("being-left");
  addEventListener("mouseup", () => setTimeout(() => box.classList.remove("being-left")), { once: true });
});

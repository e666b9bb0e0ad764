// The box under the log: whose voice it takes, and which private thread it is in.

import { openDialog } from "../forms/dialog.js";
import { all, emit, hear, labelOf, on } from "../page.js";
import { go } from "../tabs.js";

const byId = (id) => document.getElementById(id);
const listeners = () => all("#say [name=to]");
const nameOf = (input) => labelOf(input.closest("label"));
let shown = "";

/** The audience that the next line goes to, as the server writes it. For everyone, it is empty. */
export function thread() {
  const ticked = listeners().filter((box) => box.checked);
  if (!ticked.length) return "";
  const seats = [byId("say").dataset.ownKey, ...ticked.map((box) => box.value)].filter((key) => key && key !== "mc");
  return seats.sort().join("+") || "mc";
}

function show() {
  if (!byId("say")) return;
  const voices = all("#say [name=as]");
  // Whoever was speaking may have left the scene.
  const voice = voices.find((each) => each.checked) ?? Object.assign(voices[0], { checked: true });
  byId("say-whom").textContent = nameOf(voice);
  const names = listeners()
    .filter((box) => box.checked)
    .map(nameOf);
  byId("say-thread").hidden = !names.length;
  byId("say-thread").firstElementChild.textContent = `Private: ${names.join(", ")}`;
  if (shown !== thread()) emit("thread", (shown = thread()));
}

on("click", "[data-thread]", (button) => {
  const seats = button.dataset.thread.split("+");
  const isWithTheMcAlone = ["mc", byId("say")?.dataset.ownKey].includes(button.dataset.thread) && seats[0];
  for (const box of listeners()) {
    box.checked = box.value === "mc" ? Boolean(isWithTheMcAlone) : seats.includes(box.value);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (!byId("say-line")?.getClientRects().length) go("tab=table");
  byId("say-line")?.focus();
});
on("click", "[data-rolls-in-thread]", (opener) => {
  openDialog(`roll-in-private/?${new URLSearchParams({ to: thread() })}`, { opener });
});
on("input", "#say-menu input", show);
hear("drawn", show);
show();

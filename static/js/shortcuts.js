// The dashboard's keys. A control with `data-key` is clicked by that key.

import { all } from "./page.js";
import { go } from "./tabs.js";

const SPECIAL = {
  u: () => all(".log [data-do^='undo/']").at(-1)?.click(),
  "/": () => {
    go("tab=world&part=journal");
    document.getElementById("search").focus();
  },
};

document.addEventListener("keydown", (event) => {
  const busy =
    event.target.closest("input, textarea, select, [contenteditable]") || document.querySelector("dialog[open]");
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  if (busy || chord || event.repeat || !document.getElementById("shortcuts")) return;
  const key = event.key.toLowerCase();
  const control = all("[data-key]").find((each) => each.dataset.key === key);
  if (!control && !SPECIAL[key]) return;
  event.preventDefault();
  if (control) control.click();
  else SPECIAL[key]();
});

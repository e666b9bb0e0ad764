// Opening and closing a card, following the MC to a map, and fetching the script of each part of World once it is wanted.

import { button, offer } from "./line/toasts.js";
import { all, hear, on, role } from "./page.js";
import { go } from "./tabs.js";

export const loadedAt = Number(document.body.dataset.version);
let lastCall = loadedAt;

// Whoever is typing or answering is asked, and not taken away.
hear("drawn", () => {
  const { entry, map } = document.getElementById("called-to")?.dataset ?? {};
  if (role === "mc" || !(Number(entry) > lastCall)) return;
  lastCall = Number(entry);
  const follow = () => go({ tab: "world", part: "map", map, find: "", person: "" });
  if (!document.querySelector("dialog[open], textarea:focus, input:focus:not(:placeholder-shown)")) follow();
  else offer("Everyone is being shown a map.", button("Look", follow), true);
});

let opener;

// A card takes the focus as it opens, and gives it back as it closes.
hear("turned", () => {
  const drawer = document.querySelector(".drawer.current");
  if (!drawer) {
    opener?.focus({ preventScroll: true });
    opener = null;
  } else if (!drawer.contains(document.activeElement)) {
    opener = document.activeElement;
    drawer.focus({ preventScroll: true });
  }
});

on("keydown", ".drawer", (drawer, event) => {
  const isBusy = event.target.closest("textarea, [popover]") || event.target.matches("[popovertarget]");
  if (event.key === "Escape" && !isBusy) drawer.querySelector(".close").click();
});

function fetchScripts() {
  const inView = all("[data-script]").filter((part) => part.getClientRects().length);
  for (const part of inView) import(part.dataset.script).catch(() => {});
}
hear("shown", fetchScripts);
fetchScripts();

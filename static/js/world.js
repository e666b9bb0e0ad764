// Opening and closing a card, and fetching the script of World › People once it is wanted.

import { hear, on } from "./page.js";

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

function fetchFinder() {
  const finder = document.getElementById("finder");
  if (finder?.getClientRects().length) import(finder.dataset.script).catch(() => {});
}
hear("shown", fetchFinder);
fetchFinder();

// Opening and closing a card, following the MC to a map, and fetching the script of each part of World once it is wanted.

import { all, hear, on, role } from "../page.js";

export const loadedAt = Number(document.body.dataset.version);
let lastCall = loadedAt;

hear("drawn", () => {
  const { entry, map, follows } = document.getElementById("called-to")?.dataset ?? {};
  if (role === "mc" || !(entry > lastCall)) return;
  lastCall = Number(entry);
  import(follows).then(({ follow }) => follow(map));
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
hear("dialog", fetchScripts);
fetchScripts();

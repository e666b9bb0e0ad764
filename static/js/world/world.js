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

const close = () => document.querySelector(".drawer.current > .close")?.click();

on("keydown", "body", (_, { key, target }) => {
  if (key !== "Escape" || target.matches("textarea")) return;
  if (!all("dialog, [popover]").some((each) => each.checkVisibility())) close();
});

// It also makes way for the focus, which would otherwise go on unseen behind it.
on("keyup", "body", (_, { key, target }) => {
  const drawer = document.querySelector(".drawer.current");
  if (key !== "Tab" || !drawer || target === document.body || target.closest(".drawer, dialog, [popover], #toasts"))
    return;
  const [card, box] = [drawer, target].map((each) => each.getBoundingClientRect());
  if (box.left < card.left || box.bottom < card.top) return;
  opener = null;
  close();
});

function fetchScripts() {
  const inView = all("[data-script]").filter((part) => part.getClientRects().length);
  for (const part of inView) import(part.dataset.script).catch(() => {});
}
hear("shown", fetchScripts);
hear("dialog", fetchScripts);
fetchScripts();

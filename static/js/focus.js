// Keeping a keyboard's place when what has the focus is taken away. It is fetched at the first Tab.

import { on } from "./page.js";

const CONTROLS = "a, button, input, select, summary, textarea";
const isShown = (element) => element.isConnected && element.getClientRects().length > 0;

// What has the focus, and then its stand-ins, the nearest first.
let places = [];

/** No control stands in for another: a second Enter would remove the next row too. */
function remember(focused) {
  if (focused.closest("dialog, [popover]")) return;
  places = [focused];
  for (let part = focused; part.parentElement && part !== document.body; part = part.parentElement) {
    const near = [part.nextElementSibling, part.previousElementSibling, part.parentElement];
    places.push(...near.filter((each) => each && !each.matches(`${CONTROLS}, body`)));
  }
}

function restore() {
  const { activeElement: focused, body } = document;
  if (!places.length || isShown(places[0]) || (focused !== body && isShown(focused))) return;
  const place = places.find(isShown);
  if (!place || document.querySelector("dialog[open]")) return;
  if (!place.hasAttribute("tabindex")) place.tabIndex = -1;
  place.focus({ preventScroll: true });
}

on("focusin", ":focus-visible", remember);
on("pointerdown", "body", () => (places = []));
new MutationObserver(restore).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden", "open"],
});
remember(document.activeElement);

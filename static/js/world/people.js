// World › People: finding, filtering and sorting, all in the browser. It is fetched when that list is first shown.

import { all, byId, hear, on } from "../page.js";
import { fold, matches, termsOf } from "../searching.js";

// A line that describes someone is looked up by its name alone.
const AFTER_THE_NAME = /[,;]|\/\//;
const tiles = (root) => all(".tiles > a", root);

function sift() {
  const box = byId("finder-line");
  if (!box?.getClientRects().length) return;
  const terms = termsOf(box.value.replace(/^\s*\/\//, "").split(AFTER_THE_NAME)[0]);
  const mark = byId("people-filter").value;
  for (const tile of tiles()) {
    const isMarked = !mark || tile.dataset.marks.split(" ").includes(mark);
    tile.hidden = !(isMarked && matches(terms, fold(`${tile.textContent} ${tile.dataset.words}`)));
  }
  for (const shelf of all("[data-shelf]")) {
    shelf.hidden = tiles(shelf).every((tile) => tile.hidden);
    sort(shelf, Number(byId("people-order").value));
  }
  const found = tiles().filter((tile) => !tile.hidden).length;
  byId("finder-count").textContent = box.value ? `${found || "None"} found` : "";
}

/** `data-order` has a number for each way to sort. The first, by name, breaks ties. */
function sort(shelf, way) {
  const rank = (tile, n) => Number(tile.dataset.order.split(" ")[n]);
  const now = tiles(shelf);
  const wanted = [...now].sort((a, b) => rank(a, way) - rank(b, way) || rank(a, 0) - rank(b, 0));
  if (wanted.some((tile, n) => tile !== now[n])) now[0].parentElement.append(...wanted);
}

// Enter opens whoever has that very name, however the list is filtered, or else the first name that starts so.
on("keydown", "#finder-line", (box, event) => {
  if (event.key !== "Enter" || event.isComposing || AFTER_THE_NAME.test(box.value)) return;
  const typed = fold(box.value).trim();
  const nameOf = (tile) => fold(tile.querySelector("strong").textContent).trim();
  const shown = tiles().filter((tile) => !tile.hidden);
  const found =
    tiles().find((tile) => nameOf(tile) === typed) ?? shown.find((tile) => ` ${nameOf(tile)}`.includes(` ${typed}`));
  // What matches only a description might be either, so the buttons decide. So do they until the list has come.
  if (!typed || !(found || shown.length || !document.getElementById("people"))) return;
  event.preventDefault();
  found?.click();
});

on("input", "#finder-line, #sifting select", sift);
hear("shown", sift);
hear("tapped", sift);
sift();

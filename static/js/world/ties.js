// World › Ties: filtering the list, and following the graph as it turns. It is fetched when first shown.

import { all, hear, on } from "../page.js";
import { fold, matches, termsOf } from "../searching.js";

function sift() {
  const box = document.getElementById("tie-filter");
  if (!box) return;
  const terms = termsOf(box.value);
  const rows = all("[data-tie]");
  for (const row of rows) row.hidden = !matches(terms, fold(row.firstElementChild.textContent));
  const found = rows.filter((row) => !row.hidden).length;
  document.getElementById("tie-count").textContent = box.value ? `${found || "None"} found` : "";
}

// The link that was followed goes with the old graph, so the new one's heading takes the focus.
let drawn;
function follow() {
  const heading = document.querySelector(".tie-graph h2");
  const [was, now] = [drawn, heading?.closest("[data-panel]").id];
  drawn = now;
  if (!was || was === now || !document.activeElement.matches("body, [data-centres]")) return;
  heading?.focus({ preventScroll: true });
  heading?.scrollIntoView({ block: "nearest" });
}

on("input", "#tie-filter", sift);
hear("shown", sift);
hear("shown", follow);
sift();
follow();

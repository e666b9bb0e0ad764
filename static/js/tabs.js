// Tabs are links to parts of one page, so switching is instant and works offline.

import { all, emit, hear, on } from "./page.js";

const scrolls = new Map();
let current;

function show() {
  const links = all("[data-opens]");
  const wanted = new URLSearchParams(location.search).get("tab");
  current = (links.find((link) => link.dataset.opens === wanted) ?? links[0])?.dataset.opens;
  for (const part of all("[data-tab]")) part.classList.toggle("current", part.dataset.tab === current);
  for (const link of links) {
    if (link.dataset.opens === current) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

function turn() {
  scrolls.set(current, scrollY);
  show();
  scrollTo(0, scrolls.get(current) ?? 0);
  emit("turned");
}

on("click", "[data-opens]", (link, event) => {
  if (event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  if (link.dataset.opens !== current) history.pushState(null, "", link.href);
  turn();
});
addEventListener("popstate", () => {
  document.getElementById("dialog").close();
  turn();
});
hear("drawn", show);
show();

// On paper, everything folded away is open.
let folded = [];
addEventListener("beforeprint", () => {
  folded = all("main details:not([open])");
  folded.forEach((each) => (each.open = true));
});
addEventListener("afterprint", () => folded.forEach((each) => (each.open = false)));
on("click", "[data-print]", () => print());

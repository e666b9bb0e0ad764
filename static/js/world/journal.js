// Shows which page of the Journal the address names. With none, that is the shared notes and the timeline.

import { all, on } from "../page.js";

export function showPage() {
  const asked = new URLSearchParams(location.search).get("page");
  const open = asked || "shared";
  document.getElementById("journal")?.toggleAttribute("data-reading", Boolean(asked));
  const shown = asked ? [asked] : ["shared", "sessions"];
  for (const book of all("[data-book]")) book.classList.toggle("current", shown.includes(book.dataset.book));
  for (const link of all("[data-opens-page]")) {
    if (link.dataset.opensPage === open) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

// The page that was found takes the place of the results.
on("click", "#results a[href*='page=']", () => {
  document.getElementById("search").value = "";
  setTimeout(() => document.getElementById("results").replaceChildren());
});

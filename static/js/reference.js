// Searching the rules as you type. Without this, the form asks the server.

import { fold, matches, termsOf } from "./searching.js";

const input = document.getElementById("rules-search");
const status = document.getElementById("matches");
const found = document.getElementById("found");

// A page of rules hides its entries that lack any of the words.
function filter() {
  const words = termsOf(input.value);
  let total = 0;
  for (const section of document.querySelectorAll("[data-section]")) {
    const title = section.querySelector("h2").textContent;
    const before = total;
    for (const entry of section.querySelectorAll("[data-entry]")) {
      entry.hidden = !matches(words, fold(`${title} ${entry.textContent}`));
      total += !entry.hidden;
    }
    section.hidden = total === before;
    document.querySelector(`.contents [href="#${section.id}"]`).hidden = section.hidden;
  }
  document.body.classList.toggle("filtering", words.length > 0);
  const count = total ? `${total} on this page.` : "Nothing on this page.";
  status.textContent = words.length ? `${count} “Search all” looks on the other pages too.` : "";
}

// The index has no entries of its own, and shows the server's answer.
let asking;
async function ask() {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  await new Promise((resolve) => setTimeout(resolve, 150));
  const address = `?${new URLSearchParams({ q: input.value })}`;
  try {
    const response = await fetch(address, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    found.replaceChildren(...page.getElementById("found").children);
    status.textContent = page.getElementById("matches").textContent;
    history.replaceState(null, "", address);
  } catch {
    if (!signal.aborted) status.textContent = "Sitch did not answer. Try again in a moment.";
  }
}

input.addEventListener("input", () => {
  (found ? ask : filter)();
  // From far down the page, the first match would be above the top of the screen.
  if (status.getBoundingClientRect().top < input.getBoundingClientRect().bottom) {
    status.scrollIntoView();
  }
});
// The browser puts back what was typed when someone returns to the page.
addEventListener("pageshow", () => !found && input.value && filter());

// Tabs, their parts and a person's card are all links within one page, so switching is instant and works offline.

import { showPage } from "./world/journal.js";
import "./later.js";
import { all, emit, hear, on, page, seat } from "./page.js";

// Where the tabs of the first release have gone.
const MOVED = { hx: { tab: "world", part: "ties" }, notes: { tab: "world", part: "journal" } };
const scrolls = new Map();
let current;

function show() {
  const asked = Object.fromEntries(new URLSearchParams(location.search));
  const wanted = { ...asked, ...MOVED[asked.tab] };
  const tab = choose("opens", "tab", wanted.tab);
  current = `${tab} ${choose("opensPart", "part", wanted.part)} ${wanted.page ?? ""}`;
  document.body.dataset.showing = tab ?? "";
  for (const each of all("[data-needs]")) each.classList.toggle("current", Boolean(wanted[each.dataset.needs]));
  showPage();
  emit("shown");
}

/** Marks one of a row of links, and the parts of the page that go with it. */
function choose(opener, kind, wanted) {
  const links = all(`a[data-${kind === "tab" ? "opens" : "opens-part"}]`);
  const chosen = (links.find((link) => link.dataset[opener] === wanted) ?? links[0])?.dataset[opener];
  for (const part of all(`[data-${kind}]`)) part.classList.toggle("current", part.dataset[kind] === chosen);
  for (const link of links) {
    if (link.dataset[opener] === chosen) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  return chosen;
}

function turn() {
  const [was, scrolled] = [current, scrollY];
  show();
  scrolls.set(was, scrolled);
  if (current !== was) scrollTo(0, scrolls.get(current) ?? 0);
  emit("turned");
}

/** Change part of the address. An empty value takes that part away. */
export function go(changes, from = location.search) {
  const query = new URLSearchParams(from);
  for (const [name, value] of new URLSearchParams(changes)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  if (query.toString() !== location.search.slice(1)) history.pushState(null, "", `?${query}`);
  turn();
}

on("click", "[data-opens], [data-opens-part], [data-goes]", (link, event) => {
  if (event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  if (!page) return location.assign(seat + link.getAttribute("href"));
  link.closest("[popover]")?.hidePopover();
  // A tab starts afresh, but the MC who left a hidden map must not come back to an open one.
  const map = location.search.match(/\bmap=[\w-]+/)?.[0] ?? "";
  // An SVG link has no `search`.
  go(link.getAttribute("href"), link.dataset.opens ? map : location.search);
});
addEventListener("popstate", () => {
  document.getElementById("dialog").close();
  turn();
});
hear("drawn", show);
// A tap that waited for the line must not turn the page under someone later.
hear("done", ({ tap, turnsTo }) => turnsTo && !tap.delayed && document.body.dataset.page && go(turnsTo));
show();

// On paper, everything folded away is open.
let folded = [];
addEventListener("beforeprint", () => {
  folded = all("main details:not([open])");
  folded.forEach((each) => (each.open = true));
});
addEventListener("afterprint", () => folded.forEach((each) => (each.open = false)));
on("click", "[data-print]", () => print());

// What the log shows: its entries under headings, with runs of bookkeeping folded into one line.

import { numberOf } from "./entries.js";
import { seat, tidy } from "../page.js";
import { dateOf } from "../times.js";

const SHORTEST_RUN = 2;
// Entries that stay in the open although they are bookkeeping.
export const unfolded = new Set();
// Headings and folds are kept from one drawing to the next, so that the focus stays on them.
const made = new Map();

function row(key, className) {
  if (!made.has(key)) made.set(key, Object.assign(document.createElement("li"), { className }));
  return made.get(key);
}

function child(parent, tag, properties) {
  return Object.assign(parent.querySelector(tag) ?? parent.appendChild(document.createElement(tag)), properties);
}

const dayOf = (entry) => dateOf(new Date(entry.querySelector("time").dateTime));
const partOf = (entry) => `${entry.dataset.filed} ${dayOf(entry)}`;

function heading(entry) {
  const { filed } = entry.dataset;
  const session = parseInt(filed);
  const name = filed.endsWith("+") ? "Between sessions" : session ? `Session ${session}` : "Before the first session";
  const line = row(`heading ${entry.id}`, "heading");
  child(line, "h3", { textContent: `${name} · ${dayOf(entry)}` });
  if (session)
    child(line, "a", { className: "button quiet", textContent: "Recap", href: `${seat}log/?session=${session}` });
  return line;
}

function fold(run) {
  const titles = run.slice(0, 3).map((entry) => tidy(entry.querySelector("strong").textContent));
  const line = row(`fold ${run[0].id}`, "fold");
  const button = child(line, "button", { textContent: `${run.length} changes: ${titles.join(", ")}` });
  button.dataset.unfolds = run.map(numberOf).join(" ");
  return line;
}

/** `firstUnread` gets a line above it. The newest entry, and the newest that can be undone, are never folded. */
export function rowsOf(entries, firstUnread) {
  const kept = [entries.at(-1), entries.findLast((entry) => entry.querySelector("[data-do^='undo/']"))];
  const folds = (entry) => entry.matches(".bookkeeping") && !kept.includes(entry) && !unfolded.has(numberOf(entry));
  const rows = [];
  const run = [];
  const endRun = () => {
    const isFolded = run.length >= SHORTEST_RUN;
    if (isFolded) rows.push(fold(run));
    for (const entry of run) entry.hidden = isFolded;
    rows.push(...run.splice(0));
  };
  let part;
  for (const entry of entries) {
    const above = part === partOf(entry) ? [] : [heading(entry)];
    part = partOf(entry);
    if (entry === firstUnread) above.push(Object.assign(row("unread", "unread"), { textContent: "New" }));
    if (above.length || !folds(entry)) endRun();
    rows.push(...above);
    entry.hidden = false;
    (folds(entry) ? run : rows).push(entry);
  }
  endRun();
  for (const [key, line] of made) if (!rows.includes(line)) made.delete(key);
  return rows;
}

// The entries that this page has: the latest from the log's panel, and earlier ones as they are asked for.

import { morph } from "../morph.js";
import { all, parse, seat } from "../page.js";
import { fillTimes } from "../times.js";

const entries = new Map();
// For the whole log ("") and for each thread, the number from which nothing is missing. 0 is the beginning.
const wholeFrom = new Map();
let feedFrom = Infinity;
let revision;
// Rises when what was fetched is no longer to be trusted.
let era = 0;

export const numberOf = (entry) => Number(entry.id.slice("entry-".length));
export const startOf = (thread) => Math.min(wholeFrom.get(thread) ?? feedFrom, wholeFrom.get("") ?? feedFrom);
export const everyEntry = () => [...entries].sort(([a], [b]) => a - b).map(([, entry]) => entry);

export function entriesOf(thread) {
  const belongs = (entry) => !thread || entry.dataset.audience === thread;
  return everyEntry().filter((entry) => numberOf(entry) >= startOf(thread) && belongs(entry));
}

function keep(fresh) {
  fillTimes(fresh);
  const old = entries.get(numberOf(fresh));
  if (old?.isConnected) morph(old, fresh);
  else entries.set(numberOf(fresh), fresh);
}

/** Take in a feed, which holds only what has changed. Returns whether earlier entries had to be dropped. */
export function take(feed) {
  const spans = feed.dataset.feed.split(" ").map((span) => span.split("-").map(Number));
  const isListed = (number) => spans.some(([newest, oldest]) => oldest <= number && number <= newest);
  const from = Number(feed.dataset.from);
  const arrived = all(":scope > .entry", feed);
  const amendsEarlier = (entry) => !entries.has(numberOf(entry)) && Number(entry.dataset.follows) < from;
  // After a long time offline, there may be a gap between what the page has and the feed.
  const hasGap = !entries.has(from) && from > 0 && from !== feedFrom;
  const isStale = hasGap || revision !== feed.dataset.revision || arrived.some(amendsEarlier);
  for (const number of entries.keys()) {
    if (!isListed(number) && (number >= from || isStale)) entries.delete(number);
  }
  if (isStale) {
    era++;
    wholeFrom.clear();
  }
  wholeFrom.set("", Math.min(wholeFrom.get("") ?? from, from));
  [feedFrom, revision] = [from, feed.dataset.revision];
  for (const entry of arrived) {
    entry.remove();
    keep(entry);
  }
  return isStale;
}

/** Returns whether any came. */
export async function fetchEarlier(thread) {
  const asked = era;
  const query = new URLSearchParams({ before: startOf(thread), thread });
  try {
    const response = await fetch(`${seat}earlier/?${query}`, { signal: AbortSignal.timeout(15000) });
    const found = await response.json();
    if (asked !== era) return true;
    found.entries.map(parse).forEach(keep);
    wholeFrom.set(thread, found.from);
    return true;
  } catch {
    return false;
  }
}

// The running log. It reads downward and follows the newest entry, unless its reader has scrolled back.

import { entriesOf, everyEntry, fetchEarlier, numberOf, startOf, take } from "./entries.js";
import { queue } from "../line/outbox.js";
import { all, hear, on, role, seat, shelf } from "../page.js";
import { rowsOf, unfolded } from "./rows.js";
import { thread } from "./say.js";

// From this near an end, in pixels, the reader counts as being there.
const NEAR_THE_END = 40;
const NEAR_THE_START = 200;
const EMPTY_LOG = "Talk, rolls and marks show up here, and can be undone from here.";
const EMPTY_THREAD = "Nothing here yet. Lines and /r are private in a thread, but a tap on a sheet is not.";
const read = shelf("localStorage", `read:${seat}`);

let following = true;
let fetching = false;
// The entry that the "New" line stands above. It stays while the reader catches up.
let firstUnread;
// The row at the top of the view, and how far it was from there.
let anchor;

const box = () => document.getElementById("running-log");
const isInView = () => {
  const { top, bottom, height } = box().getBoundingClientRect();
  return !document.hidden && height > 0 && top < innerHeight && bottom > 0;
};

/** On a new device, everything since one's own last entry. */
function unread() {
  const entries = everyEntry();
  const own = entries.findLast((entry) => "own" in entry.dataset);
  const upTo = (entry) =>
    Math.max(read.get("") ?? (own ? numberOf(own) : 0), read.get(entry.dataset.audience ?? "") ?? 0);
  const isNews = (entry) => !entry.matches("[data-own], .bookkeeping") && numberOf(entry) > upTo(entry);
  return role === "screen" ? [] : entries.filter(isNews);
}

function draw() {
  if (!box()) return;
  const list = box().querySelector("ol");
  const entries = entriesOf(thread());
  const isWatched = following && isInView() && list.childElementCount > 0;
  if (!isWatched) firstUnread = unread().find((entry) => entries.includes(entry)) ?? firstUnread;
  const rows = rowsOf(entries, firstUnread);
  // Only what is out of place is moved, so that the focus and a selection stay.
  for (const old of [...list.children]) if (!rows.includes(old)) old.remove();
  rows.forEach((row, place) => list.children[place] !== row && list.insertBefore(row, list.children[place]));
  box().querySelector("[data-earlier]").hidden = !startOf(thread());
  Object.assign(box().querySelector("[data-empty]"), {
    hidden: entries.length > 0 || startOf(thread()) > 0,
    textContent: thread() ? EMPTY_THREAD : EMPTY_LOG,
  });
  box()
    .querySelector("[data-unsent]")
    .replaceChildren(...unsent());
  keepPlace();
  settle();
}

/** One's own lines, from when they leave the box until the server has them. */
function unsent() {
  const lines = queue.filter((tap) => tap.target === "say/");
  return lines.map((tap) =>
    Object.assign(document.createElement("p"), { className: "unsent", textContent: tap.label }),
  );
}

function keepPlace() {
  const row = anchor && document.getElementById(anchor.id);
  if (following) box().scrollTop = box().scrollHeight;
  else if (row && !row.hidden) box().scrollTop = row.offsetTop - anchor.offset;
}

/** After any scrolling or drawing: what has been read, and whether more is wanted. */
function settle() {
  const log = box();
  if (!log) return;
  const newest = entriesOf(thread()).at(-1);
  if (following && newest && isInView()) read.set(thread(), numberOf(newest));
  const waiting = unread();
  const button = log.querySelector("[data-newest]");
  button.hidden = following;
  button.textContent = waiting.length ? `↓ ${waiting.length} new` : "↓ Newest";
  const talk = waiting.filter((entry) => entry.matches(".talk, .narration")).length;
  for (const tab of all("[data-opens=table]")) {
    tab.toggleAttribute("data-unread", talk > 0);
    tab.title = talk ? `${talk} unread` : "";
  }
  const wantsMore = log.scrollTop < NEAR_THE_START && (!following || log.scrollHeight <= log.clientHeight);
  if (wantsMore && log.clientHeight && role !== "screen") loadEarlier();
}

async function loadEarlier() {
  if (fetching || !startOf(thread())) return;
  fetching = true;
  const came = await fetchEarlier(thread());
  fetching = false;
  if (came) draw();
}

function onScroll() {
  const log = box();
  following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END;
  const shown = all(".entry:not([hidden])", log);
  const top = shown.find((entry) => entry.offsetTop + entry.offsetHeight > log.scrollTop);
  anchor = top && { id: top.id, offset: top.offsetTop - log.scrollTop };
  // What someone has scrolled back to is not folded away under their eyes.
  const inView = (entry) => entry.offsetTop >= top.offsetTop && entry.offsetTop < log.scrollTop + log.clientHeight;
  if (!following && top) shown.filter(inView).forEach((entry) => unfolded.add(numberOf(entry)));
  settle();
}

async function takeFeed(feed) {
  if (!feed) return;
  const wanted = !following && anchor && numberOf(anchor);
  if (!take(feed) || !wanted) return;
  // The reader is in the part that has changed, so it is fetched again before anything is drawn.
  fetching = true;
  while (startOf(thread()) > wanted && (await fetchEarlier(thread())));
  fetching = false;
  draw();
}

function follow() {
  following = true;
  draw();
}

hear("arriving", (panel) => takeFeed(panel.querySelector("[data-feed]")));
hear("drawn", () => (fetching && !following ? settle() : draw()));
hear("turned", draw);
for (const answer of ["done", "refused"]) hear(answer, ({ tap }) => tap.target === "say/" && draw());
hear("thread", follow);
hear("tapped", (control) => {
  if (control.id !== "say") return;
  firstUnread = null;
  follow();
});
on("click", "[data-newest]", follow);
on("click", "[data-earlier]", loadEarlier);
on("click", "[data-unfolds]", (button) => {
  const numbers = button.dataset.unfolds.split(" ").map(Number);
  anchor = { id: `entry-${numbers[0]}`, offset: button.parentElement.offsetTop - box().scrollTop };
  following = false;
  numbers.forEach((number) => unfolded.add(number));
  draw();
  box().focus({ preventScroll: true });
  onScroll();
});
document.addEventListener("scroll", (event) => (event.target === box() ? onScroll() : settle()), true);
document.addEventListener("visibilitychange", settle);
addEventListener("resize", () => box() && keepPlace());
document.fonts.ready.then(() => box() && keepPlace());

takeFeed(document.querySelector("[data-feed]"));
draw();

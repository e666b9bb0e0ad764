// A tap is pending until what it did has been drawn. Its button shows that, and takes no second tap meanwhile.

import { version } from "./live.js";
import { queue } from "./outbox.js";
import { all, emit, hear, page } from "../page.js";
import { isOffline } from "./status.js";
import { isSwitch, paintSwitches, unpaintSwitches } from "./switches.js";

// If the redraw is lost, the button is freed after this long.
const PATIENCE_MS = 10000;
// Questions, which take one answer.
const ONCE = /^(answer|create)\//;
// What can be meant twice in a row.
const REPEATABLE = /^(roll|attack|spend-hold|move-threat)\//;

// Taps that the server has done, each with the version that will show it.
const undrawn = new Map();
// Buttons whose dialog is on its way.
const opening = new Set();
let marked = [];

const waiting = () => [...queue, ...undrawn.keys()];
export const isWaiting = () => waiting().length > 0;

/** `data-once` is around moves that put themselves out of reach, such as a change of a suit's mode. */
function happensOnce(target) {
  return ONCE.test(target) || Boolean(document.querySelector(`[data-once] [data-do="${CSS.escape(target)}"]`));
}

/** Offline, waiting could take all evening, so a second roll or shot is taken as meant. */
const blocks = ({ target }) => !isOffline() || !REPEATABLE.test(target) || happensOnce(target);

export function isRepeat(target, body) {
  return waiting().some((tap) => tap.target === target && blocks(tap) && (tap.body === body || happensOnce(target)));
}

export async function whileOpening(button, request) {
  opening.add(button);
  emit("asking", request);
  show();
  try {
    return await request;
  } finally {
    opening.delete(button);
    emit("answered", request);
    show();
  }
}

export const isOpening = (button) => opening.has(button);
export const countsEveryTap = (control) => "everyTap" in control.dataset || /^[−+]$/.test(control.textContent.trim());

function buttonsOf(tap) {
  if (tap.track) {
    const steppers = all(`[data-step="${tap.step}"]`);
    return steppers.filter((button) => trackOf(button.closest("[data-track]")) === tap.track);
  }
  const sent = new URLSearchParams(tap.body);
  const wasPressed = (button) => !button.name || sent.getAll(button.name).includes(button.value);
  const address = CSS.escape(tap.target);
  return all(`[data-do="${address}"], [data-ask="${address}"]`).flatMap((element) => {
    if (!element.matches("form")) return [element];
    if (element.closest("dialog")) return [];
    return all("button:not([type=button])", element).filter(wasPressed);
  });
}

export const trackOf = ({ dataset }) => `${dataset.holder}/${dataset.track}`;

function mark(button, blocked) {
  button.setAttribute("aria-busy", "true");
  if (blocked) button.setAttribute("aria-disabled", "true");
  marked.push(button);
  // A menu closes on a tap, so the button that opened it stands in.
  const menu = button.closest("[popover]");
  const openers = menu ? all(`[popovertarget="${menu.id}"]`).filter((each) => !menu.contains(each)) : [];
  for (const opener of openers) mark(opener, false);
}

function show() {
  for (const button of marked) {
    button.removeAttribute("aria-busy");
    button.removeAttribute("aria-disabled");
    delete button.dataset.times;
  }
  marked = [];
  for (const button of opening) button && mark(button, true);
  for (const button of paintSwitches(waiting())) mark(button, false);
  const times = new Map();
  for (const tap of waiting()) {
    for (const button of buttonsOf(tap).filter((each) => !isSwitch(each))) {
      const sendsAgain = button.dataset.ask || countsEveryTap(button) || (tap.inDialog && !happensOnce(tap.target));
      const takesMore = button.closest("form[data-line]");
      mark(button, blocks(tap) && !sendsAgain && !takesMore);
      // A track shows its own count.
      if (!tap.track) times.set(button, (times.get(button) ?? 0) + 1);
    }
  }
  for (const [button, count] of times) if (count > 1) button.dataset.times = count;
}

function settle(tap) {
  undrawn.delete(tap);
  emit("answered", tap);
}

function settleDrawn() {
  for (const [tap, shownAt] of undrawn) if (version >= shownAt) settle(tap);
  show();
}

hear("queued", (tap) => {
  emit("asking", tap);
  show();
});
hear("done", (done) => {
  // What leads to another page, or reloads this one, stays pending until that comes.
  const reloads = !page && buttonsOf(done.tap).length > 0;
  const shownAt = page ? done.version : 0;
  undrawn.set(done.tap, done.leadsTo || reloads ? Infinity : shownAt);
  settleDrawn();
  setTimeout(() => {
    settle(done.tap);
    show();
  }, PATIENCE_MS);
});
hear("refused", ({ tap }) => {
  settle(tap);
  show();
});
hear("drawing", unpaintSwitches);
hear("drawn", settleDrawn);
hear("connection", show);
addEventListener("pageshow", () => {
  [...undrawn.keys()].forEach(settle);
  show();
});

queue.forEach((tap) => emit("asking", tap));
show();

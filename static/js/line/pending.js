// A tap is pending until what it did has been drawn. Its button shows that, and takes no second tap meanwhile.

import { version } from "./live.js";
import { queue } from "./outbox.js";
import { all, emit, hear, page } from "../page.js";
import { isOffline } from "./status.js";

// If the redraw is lost, the button is freed after this long.
const PATIENCE_MS = 10000;
// Questions, which take one answer.
const ONCE = /^(answer|create)\//;

// Taps that the server has done, each with the version that will show it.
const undrawn = new Map();
// Buttons whose dialog is on its way.
const opening = new Set();
let marked = [];

const waiting = () => [...queue, ...undrawn.keys()];
export const isWaiting = () => waiting().length > 0;

/** Offline, waiting could take all evening, so a second roll or shot is taken as meant. */
const blocks = (tap) => ONCE.test(tap.target) || !isOffline();

export function isRepeat(target, body) {
  return waiting().some((tap) => tap.target === target && blocks(tap) && (tap.body === body || ONCE.test(target)));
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
export const countsEveryTap = (control) => /^[−+]$/.test(control.textContent.trim());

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
  if (menu) all(`[popovertarget="${menu.id}"]`).forEach((opener) => mark(opener, false));
}

function show() {
  for (const button of marked) {
    button.removeAttribute("aria-busy");
    button.removeAttribute("aria-disabled");
  }
  marked = [];
  for (const button of opening) button && mark(button, true);
  const distinct = new Map(waiting().map((tap) => [tap.target + tap.body, tap]));
  for (const tap of distinct.values()) {
    for (const button of buttonsOf(tap)) {
      const sendsAgain = button.dataset.ask || tap.inDialog || countsEveryTap(button);
      mark(button, blocks(tap) && !sendsAgain);
    }
  }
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
hear("drawn", settleDrawn);
hear("connection", show);
addEventListener("pageshow", () => {
  [...undrawn.keys()].forEach(settle);
  show();
});

queue.forEach((tap) => emit("asking", tap));
show();

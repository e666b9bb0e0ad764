// Messages over the page: refusals, trouble on the server, and the offer to undo what was just done.

import { all, hear, parse, seat, shelf } from "../page.js";

const toasts = document.getElementById("toasts");
const TOAST_MS = 12000;
const MOVES = /^(roll|attack|spend-hold)\//;
const MOVE_LINES = 3;
// An offer follows its tap to the page that the tap leads to, and outlives a reload.
const carried = shelf("sessionStorage", `undo-offer:${seat}`);

let troubleTold = null;
// The server's newest offer, and its element.
let standing = null;

export function button(label, act) {
  const made = parse('<button type="button" class="button"></button>');
  made.textContent = label;
  made.addEventListener("click", () => {
    made.closest(".problem, .offer").remove();
    act?.();
  });
  return made;
}

/** The server's own message, or a plain one if something else answered. */
export function problemFrom(html, fallback = "That did not work. Try again.") {
  const given = parse(html);
  if (given?.matches(".problem")) return given;
  const plain = parse('<div class="problem error" role="alert"><p></p></div>');
  plain.firstChild.textContent = fallback;
  return plain;
}

const clear = (selector) => all(selector, toasts).forEach((old) => old.remove());
const clearPassing = () => clear(".offer, .problem:not([data-stays])");

export function toast(message) {
  // A refusal must not take away the chance to undo.
  if (message.matches(".offer")) clearPassing();
  else clear(".problem:not([data-stays])");
  message.append(button("OK"));
  toasts.append(message);
  if (!("stays" in message.dataset)) setTimeout(() => message.remove(), TOAST_MS);
}

// For each message that stays, the labels of the taps that it speaks for.
const refusedLate = new WeakMap();

/** Its sender has moved on, so it names the tap and stays until read. Taps refused alike share one message. */
export function toastLate(problem, tap) {
  const reason = problem.querySelector("p");
  // A dialog's answers can be reopened, so different ones keep a message each.
  problem.dataset.stays = reason.textContent + (tap.inDialog ? tap.target + tap.body : "");
  const alike = [...toasts.children].find((old) => old.dataset.stays === problem.dataset.stays);
  const labels = [...(refusedLate.get(alike) ?? []), tap.label];
  alike?.remove();
  refusedLate.set(problem, labels);
  const named = [...new Set(labels)]
    .filter(Boolean)
    .map((label) => ` “${label}”`)
    .join(",");
  const several = `Your ${labels.length} earlier taps${named} were not applied. `;
  reason.prepend(labels.length > 1 ? several : `Your earlier tap${named} was not applied. `);
  toast(problem);
}

/** `html` is ours, or escaped by the server. `undo` is the button that takes it back. */
export function offer(html, undo, stays = false) {
  const made = parse('<div class="offer" role="status"><p></p></div>');
  made.firstChild.innerHTML = html;
  undo.classList.add("primary");
  made.append(undo);
  made.toggleAttribute("data-stays", stays);
  toast(made);
  return made;
}

function offerToUndo(offered) {
  const undo = parse('<button type="button" class="button">Undo</button>');
  undo.dataset.do = `undo/?entry=${offered.entry}`;
  standing = { offered, element: offer(offered.html, undo, offered.stays) };
}

const carry = (offered) => carried.set("", { ...offered, time: Date.now() });

// A message has been read once its reader taps something else.
hear("tapped", clearPassing);

hear("stuck", ({ html }) => {
  // Once for all the retries, also if it has been put away.
  if (!html || troubleTold) return;
  troubleTold = problemFrom(html);
  troubleTold.dataset.stays = "trouble";
  toast(troubleTold);
});

hear("done", ({ undoOffer, version, leadsTo }) => {
  troubleTold?.remove();
  troubleTold = null;
  if (!undoOffer) return;
  // The page that a tap leads to may have no log to undo from.
  const offered = { html: undoOffer, entry: version, stays: Boolean(leadsTo) };
  if (leadsTo) {
    standing = null;
    carry(offered);
  } else offerToUndo(offered);
});

// The entry of the last move made here, until it has been drawn.
let moved = null;

/** A move without dice has no card in the tray. So where the log is out of sight, its entry is shown here. */
function tellOfMove() {
  const entry = moved && document.getElementById(`entry-${moved}`);
  if (!entry) return;
  const hasDice = entry.querySelector(":scope > .figure");
  if (!hasDice && !entry.closest(".log").getClientRects().length && entry.querySelector("[data-do^=undo]")) {
    const lines = all("[data-said] > :is(strong, .typed)", entry).slice(0, MOVE_LINES);
    offerToUndo({ html: lines.map((line) => line.innerHTML).join("<br>"), entry: moved });
    standing.element.classList.add("moved");
  }
  moved = null;
}

hear("done", ({ tap, version, undoOffer }) => {
  moved = MOVES.test(tap.target) && !undoOffer ? version : null;
  tellOfMove();
});
// After the log has taken in what was drawn.
hear("drawn", () => queueMicrotask(tellOfMove));
hear("turned", () => clear(".moved"));

addEventListener("pagehide", () => standing?.element.isConnected && carry(standing.offered));

if (Date.now() - carried.get("")?.time < 60000) offerToUndo(carried.get(""));
carried.remove("");

// Messages over the page: refusals, trouble on the server, and the offer to undo what has just been destroyed.

import { all, hear, parse, seat, shelf } from "../page.js";

const toasts = document.getElementById("toasts");
const TOAST_MS = 12000;
// An offer follows its tap to the page that the tap leads to.
const carried = shelf("sessionStorage", `undo-offer:${seat}`);

let troubleTold = null;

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

const clearPassing = () => all(":scope > :not([data-stays])", toasts).forEach((old) => old.remove());

export function toast(problem) {
  clearPassing();
  problem.append(button("OK"));
  toasts.append(problem);
  if (!("stays" in problem.dataset)) setTimeout(() => problem.remove(), TOAST_MS);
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
export function offer(html, undo) {
  const made = parse('<div class="offer" role="status"><p></p></div>');
  made.firstChild.innerHTML = html;
  undo.classList.add("primary");
  made.append(undo);
  toast(made);
}

function offerToUndo({ html, entry }) {
  const undo = parse('<button type="button" class="button">Undo</button>');
  undo.dataset.do = `undo/?entry=${entry}`;
  offer(html, undo);
}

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
  const offered = { html: undoOffer, entry: version, time: Date.now() };
  if (leadsTo) carried.set("", offered);
  else offerToUndo(offered);
});

if (Date.now() - carried.get("")?.time < 60000) offerToUndo(carried.get(""));
carried.remove("");

// The one dialog, filled from an action's `ask/` address.

import { dropDraft, fill, restore, written } from "./drafts.js";
import { offlineRoll, opensRoll } from "../line/offline-roll.js";
import { all, announceInput, csrf, emit, hear, on, parse, seat, shelf } from "../page.js";
import { isOpening, whileOpening } from "../line/pending.js";
import { isOffline } from "../line/status.js";
import { button, offer, problemFrom, toast } from "../line/toasts.js";

const PATIENCE_MS = 15000;
// A roll can do without the server's dialog, so it does not wait long for it.
const ROLL_PATIENCE_MS = 2500;
const TRIES = 4;
const UNREACHED = "Sitch cannot be reached just now, so this cannot open. Try it again when the light says live.";
const OUT_OF_DATE = "Sitch cannot be reached just now, so this is not up to date.";

const dialog = document.getElementById("dialog");
// Answers that a dialog is to open with: those of a tap that was refused after its dialog had closed.
const returned = shelf("sessionStorage", `dialog:${seat}`);
// The newest request for a dialog, and the tap that the open one has sent and is waiting on.
let asking = null;
let sent = null;
// What a refusal of that tap gives back.
let focused, putAnswersBack;

const formOf = () => dialog.querySelector("form");
export const dialogAwaits = (tap = sent) => dialog.open && tap !== null && tap === sent;
export const keepAnswers = (target, body) => returned.set(target, body);

/** `body` holds answers given so far, and `opener` is the button that was tapped. */
export async function openDialog(target, { body = returned.get(target), opener } = {}) {
  if (opener && isOpening(opener)) return;
  const isRoll = opensRoll(opener, target);
  // Made now, while the button is sure to be on the page.
  const standIn = isRoll && offlineRoll(opener, target);
  const request = isRoll && isOffline() ? null : ask(target, body, isRoll ? ROLL_PATIENCE_MS : PATIENCE_MS);
  asking = request;
  const answer = await whileOpening(opener, request);
  if (asking !== request) return;
  if (answer?.matches("#dialog-form")) return show(answer);
  if (answer) return toast(answer);
  if (!standIn) return toast(problemFrom("", UNREACHED));
  show(standIn);
  if (body) fill(standIn, [...new URLSearchParams(body)]);
}

/** The dialog's form, a refusal, or nothing if Sitch is not reached. Asking changes nothing, so it can be repeated. */
async function ask(target, body, patience) {
  const signal = AbortSignal.timeout(patience);
  for (let tries = 1; ; tries++) {
    const answer = await askOnce(target, body, signal);
    if (answer || tries === TRIES || signal.aborted || isOffline()) return answer;
    await new Promise((resume) => setTimeout(resume, 100 * tries));
  }
}

async function askOnce(target, body, signal) {
  try {
    const response = await fetch(`${seat}ask/${target}`, {
      ...(body && { method: "POST", body: new URLSearchParams(body) }),
      headers: { "HX-Request": "true", "X-CSRFToken": csrf },
      signal,
    });
    const answer = parse(await response.text());
    return response.status !== 503 && answer?.matches("#dialog-form, .problem") ? answer : null;
  } catch {
    return null;
  }
}

function show(form) {
  sent = null;
  dialog.replaceChildren(form);
  if (!dialog.open) dialog.showModal();
  emit("dialog");
  bringBackTyping();
  // With a keyboard, start in the first field. On a phone that would cover the dialog with keys.
  const typing = matchMedia("(pointer: fine)").matches;
  const fields = all("input:not([type=hidden]), select, textarea, #dialog-confirm", dialog);
  const first = fields.find((field) => !field.closest("details:not([open])"));
  (typing ? first : dialog.querySelector("h2")).focus();
}

/** A live question is then asked again, so that its preview counts what came back. */
function bringBackTyping() {
  const restored = restore(formOf());
  for (const field of restored) field.closest("details")?.setAttribute("open", "");
  if (restored.length) announceInput(dialog.querySelector(".fields"));
}

/** The answers are the tap's now. They cannot be changed until it is refused. */
export function awaitInDialog(tap) {
  sent = tap;
  focused = document.activeElement;
  putAnswersBack = forgetAnswers();
  showSending();
  if (isOffline()) closeDialog();
}

export function refuseInDialog(problem) {
  sent = null;
  showSending();
  putAnswersBack();
  document.getElementById("dialog-problem").replaceChildren(problem);
  focused?.focus();
}

function showSending() {
  dialog.querySelector(".fields")?.toggleAttribute("inert", Boolean(sent));
  for (const name of ["aria-busy", "aria-disabled"]) {
    document.getElementById("dialog-confirm").setAttribute(name, Boolean(sent));
  }
}

/** Returns a function that puts them back. */
function forgetAnswers() {
  const target = formOf().dataset.do;
  const body = returned.get(target);
  const putDraftBack = dropDraft(target, true);
  returned.remove(target);
  return () => {
    putDraftBack();
    if (body) returned.set(target, body);
  };
}

export function closeDialog() {
  dialog.close();
  emit("dialog");
}

// Words outlive Escape, Back and a reload. A roll's dice and mere ticks do not.
const holdsWords = () => !dialog.querySelector("[name=dice]") && written(formOf()).length > 0;
dialog.addEventListener("close", () => {
  // This comes late, perhaps after the next dialog has opened.
  if (dialog.open) return;
  if (!holdsWords()) dropDraft(formOf().dataset.do, true);
  sent = null;
  showSending();
});

on("click", "[data-close]", () => {
  const target = formOf().dataset.do;
  const hadWords = holdsWords() || returned.get(target);
  const putBack = forgetAnswers();
  const undo = () => {
    putBack();
    openDialog(target);
  };
  closeDialog();
  if (hadWords) offer("Discarded what you typed", button("Undo", undo));
});

on("click", "[data-ask]", (opener) => {
  opener.closest("[popover]")?.hidePopover();
  openDialog(opener.dataset.ask, { opener });
});

// A refusal is of the answers as they were.
on("input", "#dialog-form", () => dialog.querySelector("#dialog-problem > :not([data-stale])")?.remove());

// Offline, a tap waits in the outbox and play goes on.
hear("connection", (up) => !up && dialogAwaits() && closeDialog());

hear("asked-again", (form) => {
  if (form !== formOf() || !dialog.open) return;
  dialog.querySelector("[data-stale]")?.remove();
  showSending();
  if (!sent) bringBackTyping();
});

hear("out-of-date", ({ element, html }) => {
  const problem = problemFrom(html, OUT_OF_DATE);
  if (!dialog.contains(element)) return toast(problem);
  problem.dataset.stale = "";
  document.getElementById("dialog-problem").replaceChildren(problem);
});

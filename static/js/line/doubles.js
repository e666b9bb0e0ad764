// Two quick taps on one spot, or two quick presses of one key, are one action, whatever has taken the first one's
// place by then. Only −, + and `data-every-tap` count every time.
// Clicks are stopped here before any other listener hears them.

import { hear, shelf } from "../page.js";
import { countsEveryTap, isWaiting } from "./pending.js";

// A double tap takes up to about 300 ms, and a second tap that is meant takes longer than this.
const DOUBLE_MS = 400;
// Nobody can read a new button and aim at it this soon.
const REACTION_MS = 250;
// How far a thumb drifts between two taps.
const DRIFT_PX = 26;
const CONTROLS = "button, a[href], [data-to], summary, label:has([type=checkbox])";

// It lies over the spot meanwhile, so that what is beneath does not light up or open.
const cover = Object.assign(document.createElement("div"), { id: "tap-cover" });
const carried = shelf("sessionStorage", "last-tap");

// The last tap that acted: its spot, its control and that one's box, its key if any, and until when it can be doubled.
let last = null;
let pressed = null;
let timer;
// A label passes its click on to its box, and that is still the first tap.
let passedTo = null;

const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);
const holds = (box, { x, y }) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

/** A click that a key, a script or a screen reader made has no spot of its own. */
function spotOf(event) {
  if (event.detail) return { x: event.clientX, y: event.clientY };
  const box = event.target.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

function isDouble(event) {
  if (!last) return false;
  // A stepper's second tap is caught only if the stepper has moved from under it.
  if (last.steps) return event.target === cover;
  if (last.key) return Boolean(pressed) && (pressed.repeat || timeOf(event) < last.until);
  const spot = spotOf(event);
  const onIt = event.target.closest(CONTROLS) === last.control && last.box && holds(last.box, spot);
  const near = event.detail > 0 && Math.hypot(spot.x - last.x, spot.y - last.y) <= DRIFT_PX;
  return event.target === cover || (timeOf(event) < last.until && (near || onIt));
}

function rest(ms) {
  last.until = Math.max(last.until, Date.now() + ms);
  // A tap on the cover would close a menu that the first tap opened.
  if (last.key || last.control?.hasAttribute("popovertarget")) return;
  Object.assign(cover.style, { left: `${last.x}px`, top: `${last.y}px` });
  (document.querySelector("dialog[open]") ?? document.body).append(cover);
  clearTimeout(timer);
  timer = setTimeout(() => cover.remove(), last.until - Date.now());
}

function forget() {
  last = null;
  cover.remove();
}

function onClick(event) {
  const passedOn = event.target === passedTo;
  passedTo = null;
  if (passedOn) return;
  if (isDouble(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    const first = last;
    if (first.steps && actionOf(first.control) === first.action) first.control.click();
    last = first;
    return rest(first.steps ? DOUBLE_MS : REACTION_MS);
  }
  const control = event.target.closest(CONTROLS);
  forget();
  if (!control) return;
  if (control.matches("label") && event.target !== control.control) passedTo = control.control;
  last = {
    ...spotOf(event),
    control,
    box: control.getBoundingClientRect(),
    action: actionOf(control),
    steps: countsEveryTap(control),
    key: pressed?.key,
    until: timeOf(event) + DOUBLE_MS,
  };
  if (!last.steps) rest(0);
}

/** What a control would do. A redraw may give the same element another job. */
function actionOf(control) {
  if (!control?.isConnected) return "";
  const { holder, track } = control.closest("[data-track]")?.dataset ?? {};
  const { do: action, ask, step, to } = control.dataset;
  return [action, ask, step, to, holder, track, control.form?.dataset.do, control.value, control.href].join();
}

function actionAtSpot() {
  const top = document.elementsFromPoint(last.x, last.y).find((element) => element !== cover);
  return actionOf(top?.closest(CONTROLS));
}

addEventListener("click", onClick, true);
addEventListener("pointerdown", () => (pressed = passedTo = null), true);
// Or the second tap would move the focus, or open a list.
addEventListener(
  "mousedown",
  (event) => {
    if (!isDouble(event)) return;
    event.preventDefault();
    rest(REACTION_MS);
  },
  true,
);
addEventListener(
  "keydown",
  (event) => {
    pressed = event;
    if (event.key !== last?.key) forget();
  },
  true,
);
// Words pasted or dictated between two presses of Enter make them two.
addEventListener("input", (event) => event.inputType !== undefined && forget(), true);
// Space clicks as it comes up.
addEventListener("keyup", () => setTimeout((up) => pressed === up && (pressed = null), 0, pressed), true);

// On a slow line the swap comes late, perhaps just as an impatient second tap does.
let before = null;
hear("drawing", () => {
  const watched = last && (Date.now() < last.until || (!last.steps && isWaiting()));
  before = watched ? actionAtSpot() : null;
});
hear("drawn", () => last && before !== null && actionAtSpot() !== before && rest(REACTION_MS));
hear("dialog", () => last && !last.steps && rest(REACTION_MS));

// The first tap may have opened this page.
addEventListener("pagehide", () => last && carried.set("", { x: last.x, y: last.y, key: last.key, until: last.until }));
if (Date.now() < carried.get("")?.until) {
  last = carried.get("");
  rest(0);
}

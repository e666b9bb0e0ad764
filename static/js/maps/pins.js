// Pins: putting each where it stands, and moving one by pointer or keyboard. The server draws them.

import { signal } from "../line/live.js";
import { queue, send } from "../line/outbox.js";
import { all, emit, hear } from "../page.js";
import { remember } from "./history.js";
import { within } from "./ink.js";
import { EVERY_MS } from "./sketches.js";

// How long a pin stays where it was left, if the server does not draw it there.
const LINGER_MS = 3000;
// Presses of the arrow keys this close together are one move.
const KEYS_MS = 600;

// By pin: a spot that the server has not drawn yet. `tap` is this page's move, and `isHeld` while that is being made.
const ahead = new Map(queue.filter((tap) => tap.pin).map((tap) => [tap.pin, { spot: tap.spot, tap }]));

const drawnAt = (pin) => [Number(pin.dataset.x), Number(pin.dataset.y)];
export const spotOfPin = (pin) => ahead.get(pin.id)?.spot ?? drawnAt(pin);

export function placePins(board) {
  for (const pin of all(".pin", board.stage)) {
    const early = ahead.get(pin.id);
    const isWaiting = early?.isHeld || queue.includes(early?.tap);
    if (early && !isWaiting && String(early.spot) === String(drawnAt(pin))) ahead.delete(pin.id);
    board.put(pin, spotOfPin(pin));
    pin.classList.toggle("held", Boolean(early?.isHeld));
  }
}

function letGo(id, after) {
  const early = ahead.get(id);
  setTimeout(() => ahead.get(id) === early && ahead.delete(id) && emit("pins"), after);
}

function move(id, spot) {
  const tap = send(`move-pin/?pin=${id}&x=${spot[0]}&y=${spot[1]}`, "", { label: "Move a pin", pin: id, spot });
  ahead.set(id, { spot, tap });
  emit("pins");
}

/** A move in the making. */
export function hold(board, pin) {
  const from = spotOfPin(pin);
  let [spot, toldAt] = [from, 0];
  return {
    from,
    to(there) {
      spot = there.map(within);
      ahead.set(pin.id, { spot, isHeld: true });
      emit("pins");
      if (Date.now() - toldAt < EVERY_MS) return;
      signal("map", { pin: pin.id, x: spot[0], y: spot[1] });
      toldAt = Date.now();
    },
    finish() {
      if (spot === from) return;
      move(pin.id, spot);
      remember(board.map, () => document.getElementById(pin.id) && !move(pin.id, from));
    },
    cancel: () => letGo(pin.id, 0),
  };
}

let keyed = null;

/** Moves it by this many pixels. */
export function nudge(board, pin, across, down) {
  if (keyed?.id !== pin.id) finishNudging();
  keyed ??= { id: pin.id, held: hold(board, pin) };
  const [x, y] = spotOfPin(pin);
  keyed.held.to([x + across / board.lens.scale, y + down / board.lens.scale]);
  clearTimeout(keyed.timer);
  keyed.timer = setTimeout(finishNudging, KEYS_MS);
}

function finishNudging() {
  clearTimeout(keyed?.timer);
  keyed?.held.finish();
  keyed = null;
}
addEventListener("pagehide", finishNudging);

hear("signal", ({ pin, x, y }) => {
  if (!pin || ahead.get(pin)?.isHeld || ahead.get(pin)?.tap) return;
  ahead.set(pin, { spot: [x, y] });
  emit("pins");
  letGo(pin, LINGER_MS);
});
hear("done", ({ tap }) => tap.pin && ahead.get(tap.pin)?.tap === tap && letGo(tap.pin, LINGER_MS));
hear("refused", ({ tap }) => tap.pin && ahead.get(tap.pin)?.tap === tap && letGo(tap.pin, 0));

// What each tool does. One that is dragged gives an object that is told of each move, and then finished or cancelled.

import { openDialog } from "../forms/dialog.js";
import { emit, parse } from "../page.js";
import { newKey } from "./drawing.js";
import { rememberStrokes } from "./history.js";
import { forgetLook, touches, within, written } from "./ink.js";
import { hold } from "./pins.js";
import { ping } from "./pings.js";
import { share } from "./sketches.js";

// As in world/maps/shapes.py.
const [MOST_POINTS, LABEL_LIMIT] = [1000, 80];
// In pixels.
const SIZES = { fine: 3, bold: 9, area: 2.5, label: 24 };
const [LEAST_STEP, ERASER] = [2.5, 11];
// A whole map on a laptop. Further out than that, lines thicken less, or a phone's would be blots to everyone else.
const USUAL_SCALE = 0.08;

export const chosen = { tool: "move", ink: "black", nib: "fine", secret: false, fills: false };

function begun({ lens }, shape, pixels) {
  const scale = Math.max(lens.scale, Math.sqrt(lens.scale * USUAL_SCALE));
  return { key: newKey(), shape, ink: chosen.ink, secret: chosen.secret, size: Math.ceil(pixels / scale) };
}

function keep({ drawing }, stroke) {
  drawing.add(stroke);
  rememberStrokes(drawing, [stroke], true);
}

function draw(board, first) {
  let stroke, stopSharing;
  const hasPressure = first.pointerType === "pen";
  function begin(spot) {
    stroke = { ...begun(board, chosen.nib === "area" ? "area" : "line", SIZES[chosen.nib]), spots: [], pressures: "" };
    [board.making, stopSharing] = [stroke, share(board.map, stroke)];
    extend(spot);
  }
  function extend(spot) {
    stroke.spots.push(spot);
    if (hasPressure) stroke.pressures += Math.round(spot[2] * 10) - 1;
    forgetLook(stroke);
    board.canvases.soon();
  }
  function end(dropped) {
    stopSharing(dropped);
    board.making = null;
    if (!dropped) keep(board, { ...stroke, points: written(stroke.spots) });
    board.canvases.soon();
  }
  const spotOf = (event) => [
    ...board.lens.spotAt(event).map(within),
    Math.max(Math.round(event.pressure * 10), 1) / 10,
  ];
  begin(spotOf(first));
  return {
    move(event) {
      const [spot, last] = [spotOf(event), stroke.spots.at(-1)];
      if (Math.hypot(spot[0] - last[0], spot[1] - last[1]) * board.lens.scale < LEAST_STEP) return;
      extend(spot);
      if (stroke.spots.length < MOST_POINTS) return;
      end(false);
      begin(spot);
    },
    finish: () => end(stroke.shape === "area" && stroke.spots.length < 3),
    cancel: () => end(true),
  };
}

function erase(board, first) {
  const met = [];
  let last = board.lens.spotAt(first);
  function move(event) {
    const [spot, radius] = [board.lens.spotAt(event), ERASER / board.lens.scale];
    // A quick sweep must not jump over a line.
    const steps = Math.ceil(Math.hypot(spot[0] - last[0], spot[1] - last[1]) / radius) || 1;
    const passed = Array.from({ length: steps }, (_, n) => spot.map((end, i) => end + ((last[i] - end) * n) / steps));
    for (const stroke of board.drawing.standing) {
      if (board.erasing.has(stroke.key) || !passed.some((each) => touches(stroke, each, radius))) continue;
      met.push(stroke);
      board.erasing.add(stroke.key);
      board.canvases.soon(true);
    }
    last = spot;
  }
  function cancel() {
    board.erasing.clear();
    board.canvases.soon(true);
  }
  move(first);
  return {
    move,
    cancel,
    finish() {
      cancel();
      eraseStrokes(board, met);
    },
  };
}

export function eraseStrokes({ drawing }, strokes) {
  // Someone else may have been quicker, and a second flip would bring it back.
  const left = strokes.map(drawing.find).filter((stroke) => stroke && drawing.stands(stroke));
  if (!left.length) return;
  drawing.flip(left);
  rememberStrokes(drawing, left, false);
}

export function slide(board, first) {
  let last = first;
  return {
    move(event) {
      board.lens.slide(event.clientX - last.clientX, event.clientY - last.clientY);
      board.holdView();
      last = event;
    },
    waitsForADrag: true,
  };
}

export function dragPin(board, first, pin) {
  const [held, grabbed] = [hold(board, pin), board.lens.spotAt(first)];
  const move = (event) => held.to(board.lens.spotAt(event).map((now, n) => held.from[n] + now - grabbed[n]));
  return { ...held, move, waitsForADrag: true };
}

function label(board, spot) {
  const box = parse(`<input class="map-label" aria-label="Label" maxlength="${LABEL_LIMIT}" enterkeyhint="done">`);
  box.dataset.spot = spot.join(" ");
  box.addEventListener("keydown", (event) => {
    if (event.key === "Escape") box.value = "";
    if (["Enter", "Escape"].includes(event.key) && !event.isComposing) board.stage.focus({ preventScroll: true });
  });
  box.addEventListener("blur", () => {
    const text = box.value.trim();
    box.value = "";
    // Its colour and its layer can be chosen until now.
    if (text) keep(board, { ...begun(board, "label", SIZES.label), points: written([spot]), text });
    setTimeout(() => box.remove());
  });
  board.frame.append(box);
  emit("pins");
  box.focus({ preventScroll: true });
}

function pin(board, [x, y]) {
  openDialog(`add-pin/?map_id=${board.map}&x=${x}&y=${y}${chosen.secret ? "&with_hidden=yes" : ""}`);
}

export const DRAGGED = { draw, erase };
export const TAPPED = { label, pin, ping: (board, spot) => ping(board.map, spot, chosen.secret) };

// Fingers, pens, mice and keys on the map. One pointer uses the tool in hand; two fingers always pan and zoom.

import { on } from "../page.js";
import { within } from "./ink.js";
import { nudge } from "./pins.js";
import { chosen, DRAGGED, dragPin, slide, TAPPED } from "./tools.js";

// A press that strays less than this is a tap.
const SLOP_PX = 6;
// The fingers of a pinch do not land together, and the first must leave no mark.
const PINCH_MS = 300;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };

// The latest event of each pointer that is down.
const down = new Map();
let gesture = null;
let wasDragged = false;

export const toolOf = (board) =>
  board.mayDraw || (chosen.tool === "ping" && "mayPing" in board.facts) ? chosen.tool : "move";

function begin(board, event) {
  const pin = event.target.closest(".pin");
  if (event.button === 0 && pin && board.mayDraw) return dragPin(board, event, pin);
  // The far end of a pen.
  if (event.button === 5 && board.mayDraw) return DRAGGED.erase(board, event);
  return ((event.button === 0 && DRAGGED[toolOf(board)]) || slide)(board, event);
}

function end(how) {
  gesture?.[how]?.();
  gesture = null;
}

function spread() {
  const [a, b] = down.values();
  const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
  return { ...middle, width: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1 };
}

function pinch(board, before, now) {
  board.lens.zoom(now.width / before.width, before);
  board.lens.slide(now.clientX - before.clientX, now.clientY - before.clientY);
  board.holdView();
}

function press(board, event) {
  // A hand rests on the glass while its pen draws.
  if (gesture?.first.pointerType === "pen" && event.pointerType === "touch") return;
  if (event.isPrimary) {
    end("cancel");
    down.clear();
  }
  down.set(event.pointerId, event);
  wasDragged = down.size > 1;
  if (down.size > 1) return end(event.timeStamp - gesture?.first.timeStamp < PINCH_MS ? "cancel" : "finish");
  board.holdView();
  gesture = { ...begin(board, event), first: event };
}

function drag(board, event) {
  if (!down.has(event.pointerId)) return;
  const before = down.size > 1 && spread();
  down.set(event.pointerId, event);
  if (before) return pinch(board, before, spread());
  if (!gesture) return;
  const { first } = gesture;
  wasDragged ||= Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) > SLOP_PX;
  if (gesture.waitsForADrag && !wasDragged) return;
  const between = event.getCoalescedEvents?.() ?? [];
  for (const each of between.length ? between : [event]) gesture.move(each);
}

function lift(event) {
  if (down.delete(event.pointerId)) end(event.type === "pointerup" ? "finish" : "cancel");
  // Its click, if it has one, comes before this.
  if (!down.size) setTimeout(() => (wasDragged &&= down.size > 0), 50);
}

function key(board, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [pin, arrow] = [event.target.closest(".pin"), ARROWS[event.key]];
  const far = event.shiftKey ? 4 : 1;
  if (arrow && pin && board.mayDraw) nudge(board, pin, ...arrow.map((n) => n * 12 * far));
  else if (arrow) board.lens.slide(...arrow.map((n) => n * -40 * far));
  else if (ZOOMS[event.key]) board.lens.zoom(ZOOMS[event.key]);
  else if (event.key === "Enter" && !pin) use(board, board.lens.middle);
  else return;
  event.preventDefault();
  board.holdView();
}

const use = (board, point) => TAPPED[toolOf(board)]?.(board, board.lens.spotAt(point).map(within));

/** `current` gives the board that is open. */
export function listen(current) {
  const onTheMap = (listener) => (stage, event) => {
    if (current()?.isPlaced && !event.target.closest("input, .map-over")) listener(current(), event);
  };
  on("pointerdown", ".map-stage", onTheMap(press));
  on("keydown", ".map-stage", onTheMap(key));
  on(
    "click",
    ".map-stage",
    onTheMap((board, event) => event.target.closest(".pin") || use(board, event)),
  );
  for (const type of ["contextmenu", "dragstart"])
    on(
      type,
      ".map-stage",
      onTheMap((_, event) => event.preventDefault()),
    );
  document.addEventListener("pointermove", (event) => drag(current(), event));
  for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, lift);
  // A drag that ends on a pin does not open its card.
  const swallow = (event) => {
    if (!wasDragged || !event.target.closest(".map-stage")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("click", swallow, true);
  // A stroke that the page closes on is kept.
  addEventListener("pagehide", () => end("finish"));
}

export function stopGestures() {
  end("finish");
  down.clear();
}

// World › Map, and the table screen's. It is fetched, with all of this folder, when a map first comes into view.

import { hasSocket } from "../line/live.js";
import { all, hear, on, role } from "../page.js";
import { Board } from "./board.js";
import { listen as listenToControls, showChoices } from "./controls.js";
import { listen as listenToGestures, stopGestures } from "./gestures.js";
import { labelFont } from "./ink.js";
import { showPing } from "./pings.js";
import { spotOfPin } from "./pins.js";
import { chosen } from "./tools.js";

let board = null;
let wasInView = false;
// The figure that the address last asked to see.
let sought = null;

function sync() {
  const frame = document.querySelector(".map-frame");
  if (frame !== board?.frame || frame?.parentElement.dataset.map !== board?.map) open(frame);
  if (!board) return;
  showChoices(board);
  takeWhatIsLeft();
  board.redrawn();
  // No signals come while it is out of view.
  if (board.isInView && !wasInView) board.drawing.catchUp();
  wasInView = board.isInView;
  seek();
}

function open(frame) {
  stopGestures();
  board?.close();
  [board, wasInView] = [frame && new Board(frame, sync), false];
  if (!board) return;
  board.stage.onwheel = (event) => {
    board.lens.wheel(event);
    board.holdView();
  };
}

/** The map takes all the height that is left, above the tabs where those are at the foot. */
function takeWhatIsLeft() {
  if (role === "screen" || chosen.fills || !board.stage.getClientRects().length) return;
  // The latest roll stands on a player's tabs. Once that is unfolded, it may cover the map.
  const isAtTheFoot = (box) => box.top > innerHeight * (all(".tray .roll[open]").length ? 0.7 : 0.5);
  const tabs = all(".dock, .tabs")
    .map((each) => each.getBoundingClientRect())
    .find(isAtTheFoot);
  const scrolled = scrollY + board.stage.closest("[data-tab]").scrollTop;
  const foot = tabs ? tabs.height + 8 : 0;
  const taken = board.stage.getBoundingClientRect().top + scrolled + foot;
  document.documentElement.style.setProperty("--around-map", `${Math.ceil(taken)}px`);
}

/** A card's or a scene's link names whom to find. */
function seek() {
  const wanted = board.isInView ? new URLSearchParams(location.search).get("find") : null;
  const pin = all(".pin", board.stage).find((each) => each.dataset.figure === wanted);
  if (wanted === sought || (wanted && !(pin && board.isPlaced))) return;
  sought = wanted;
  if (!pin) return;
  bringIntoView(pin);
  const [x, y] = spotOfPin(pin);
  showPing(board, { x, y, name: "" });
}

function bringIntoView(pin) {
  const [[x, y], [left, top, right, bottom]] = [spotOfPin(pin), board.lens.box];
  if (left < x && x < right && top < y && y < bottom) return;
  board.lens.centre([x, y]);
  board.holdView();
}

function countStrokes() {
  const { length } = board.drawing.standing;
  const count = `${length.toLocaleString("en")} ${length === 1 ? "stroke" : "strokes"}`;
  board.canvases.lower.setAttribute("role", "img");
  board.canvases.lower.setAttribute("aria-label", `Drawing of ${count}`);
  board.canvases.lower.toggleAttribute("data-blank", !length);
}

const isOpen = (drawing) => board?.drawing === drawing;
let counting;
function painted(whole) {
  board.canvases.soon(whole);
  counting ??= setTimeout(() => {
    counting = null;
    if (board) countStrokes();
  }, 200);
}

hear("stroke", ({ drawing, stroke }) => {
  if (!isOpen(drawing)) return;
  board.canvases.add(stroke);
  painted(false);
  // Nobody can pan a TV.
  if (role === "screen") board.look();
});
hear("strokes", (drawing) => isOpen(drawing) && painted(true));
hear("sketches", () => board && painted(false));
hear("caught-up", (drawing) => {
  if (!isOpen(drawing) || board.hasStrokes || !drawing.hasCome) return;
  board.hasStrokes = true;
  board.lens.ready.then(() => board?.look());
  painted(true);
});
hear("pins", () => board?.place());
hear("ping", (ping) => ping.map === board?.map && board.isPlaced && showPing(board, ping));
hear("signal", ({ gap }) => gap && board?.drawing.catchUp());
hear("connection", (isUp) => {
  if (isUp && board?.isInView && (!hasSocket() || board.drawing.hasFailed)) board.drawing.catchUp();
});
hear("done", ({ tap }) => {
  if (tap.calls && board) showPing(board, { ...middleOf(board.lens.box), name: "Everyone is shown this" });
});
const middleOf = ([left, top, right, bottom]) => ({ x: (left + right) / 2, y: (top + bottom) / 2 });

on("focusin", ".pin", (pin, { target }) => target.matches(":focus-visible") && bringIntoView(pin));

// A phone on its side has no room for anything else.
const isShort = matchMedia("(max-height: 450px) and (orientation: landscape)");
chosen.fills = isShort.matches && role !== "screen";
isShort.addEventListener("change", () => {
  chosen.fills = isShort.matches && role !== "screen";
  sync();
});

listenToGestures(() => board);
listenToControls(() => board);
hear("shown", sync);
addEventListener("toggle", sync, true);
document.documentElement.dataset.drawsMaps = "";
addEventListener("resize", sync);
// Labels are measured in their own face.
document.fonts.load(labelFont()).then(
  () => board?.canvases.soon(true),
  () => {},
);
sync();

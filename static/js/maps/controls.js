// The buttons around a map.

import { send } from "../line/outbox.js";
import { problemFrom, toast } from "../line/toasts.js";
import { all, emit, on, parse } from "../page.js";
import { upload } from "../pictures/upload.js";
import { download } from "./download.js";
import { toolOf } from "./gestures.js";
import { undo } from "./history.js";
import { within } from "./ink.js";
import { chosen, eraseStrokes, TAPPED } from "./tools.js";

const say = (words) => (document.getElementById("announcer").textContent = words);

/** The server draws them all unpressed. */
export function showChoices(board) {
  const now = { ...chosen, tool: toolOf(board) };
  for (const button of all("[data-chooses]")) {
    const { chooses, choice } = button.dataset;
    button.setAttribute("aria-pressed", choice ? now[chooses] === choice : now[chooses]);
  }
  Object.assign(board.stage.dataset, { tool: now.tool, layer: now.secret ? "secret" : "open" });
  board.stage.parentElement.classList.toggle("fills", now.fills);
}

/** A screen reader finds the labels here, since they are painted. */
function listLabels(board) {
  const rows = board.drawing.standing.filter((stroke) => stroke.text).map((stroke) => labelRow(board, stroke));
  document.getElementById("map-labels").replaceChildren(...rows);
}

function labelRow(board, stroke) {
  const row = parse(`<li class="line"><span></span><button class="button square quiet">✕</button></li>`);
  const [words, erase] = row.children;
  words.textContent = stroke.secret ? `Secret: ${stroke.text}` : stroke.text;
  words.classList.toggle("secret", stroke.secret);
  erase.setAttribute("aria-label", `Erase ${stroke.text}`);
  erase.hidden = !board.mayDraw;
  erase.addEventListener("click", () => {
    eraseStrokes(board, [stroke]);
    row.remove();
  });
  return row;
}

async function layPicture(file) {
  const input = document.getElementById("map-file");
  if (!file || !input) return;
  const { target } = input.dataset;
  input.closest("[popover]")?.hidePopover();
  const key = await upload(file);
  input.value = "";
  if (key) send(`${target}&picture=${key}`, "", { label: "Map picture" });
}

function takeBack(board) {
  if (board.mayDraw) say(undo(board.drawing, board.facts.seat) ? "Undone." : "Nothing of yours is left to undo.");
}

const COMMANDS = {
  undo: takeBack,
  whole: (board) => board.showAll(),
  zoom(board, { by }) {
    board.lens.zoom(Number(by));
    board.holdView();
  },
  call(board) {
    const view = board.lens.box.map(within).join("+");
    send(`call-to-map/?map_id=${board.map}&view=${view}`, "", { label: "Show everyone", calls: true });
  },
  pin: (board) => TAPPED.pin(board, board.lens.spotAt(board.lens.middle).map(within)),
  list(board) {
    listLabels(board);
    // Where popovers are our own, nothing else says that the list has come into view.
    setTimeout(emit, 0, "shown");
  },
  download(board, { secrets }) {
    const failed = () => toast(problemFrom("", "The image cannot be made until Sitch can be reached."));
    if (board.drawing.hasCome) download(board, Boolean(secrets)).catch(failed);
    else failed();
  },
};

/** `current` gives the board that is open. */
export function listen(current) {
  on("click", "[data-chooses]", ({ dataset: { chooses, choice } }) => {
    chosen[chooses] = choice ?? !chosen[chooses];
    emit("shown");
  });
  // Leaving a label's box would put it on the open layer, just as the MC chooses the secret one.
  on("mousedown", ".map-options", (_, event) => document.querySelector(".map-label") && event.preventDefault());
  on("keydown", ".map.fills", (_, { key, target }) => {
    if (key !== "Escape" || target.closest("input, [popover], [popovertarget]")) return;
    chosen.fills = false;
    emit("shown");
  });
  on("click", "[data-map-command]", (button) => {
    button.closest("[popover]")?.hidePopover();
    COMMANDS[button.dataset.mapCommand](current(), button.dataset);
  });
  document.addEventListener("keydown", (event) => {
    const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
    if (isUndo && current()?.isInView && !event.target.closest("input, textarea, dialog")) takeBack(current());
  });
  on("change", "#map-file", (input) => layPicture(input.files[0]));
  // On a slow line, one may have been chosen before this script came.
  layPicture(document.getElementById("map-file")?.files[0]);
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const isOurs = target === document.body || target.closest?.(".map-page :not(input)") === target;
    const isInFront = document.querySelector(".map-page")?.offsetParent && !document.querySelector("dialog[open]");
    if (isOurs && isInFront) layPicture(clipboardData.files[0]);
  });
  on("dragover", ".map-page", (_, event) => event.preventDefault());
  on("drop", ".map-page", (_, event) => {
    event.preventDefault();
    layPicture(event.dataTransfer.files[0]);
  });
}

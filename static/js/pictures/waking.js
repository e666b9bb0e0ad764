// All that a page has for pictures until one is chosen, dropped, pasted, opened or shown. Then it fetches the rest.

import { problemFrom, toast } from "../line/toasts.js";
import { all, hear, on, role, seat, shelf } from "../page.js";

const UNREACHED = "Sitch cannot be reached just now. Try the picture again when the light says live.";
const seen = shelf("localStorage", `shown:${seat}`);
let uses;

async function wake() {
  const address = document.body.dataset.pictures;
  try {
    // A browser remembers a failed import for as long as the page lives, so the line is tried first.
    return (uses ??= (await fetch(address)).ok ? await import(address) : null);
  } catch {
    toast(problemFrom("", UNREACHED));
    return null;
  }
}

on("click", "[data-picture]", async (button) => (await wake())?.choose(button));
on("click", "[data-view]", async (link, event) => {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  (await wake())?.view(link.dataset.view, link.querySelector("img")?.alt);
});

const isOurs = (event) =>
  role !== "screen" && !event.defaultPrevented && !event.target.closest?.("[data-own-pictures]");
const hasFiles = (transfer) => transfer?.types.includes("Files");

async function receive(event, transfer) {
  const files = [...transfer.files];
  event.preventDefault();
  (await wake())?.receive(event.target, files, event.type);
}

// A word processor copies a picture of its words along with them.
addEventListener("paste", (event) => {
  const { clipboardData: copied } = event;
  const isText = copied?.types.includes("text/html") && copied.getData("text/plain").trim();
  if (hasFiles(copied) && !isText && isOurs(event)) receive(event, copied);
});

function light(zone) {
  for (const old of all("[data-dropping]")) delete old.dataset.dropping;
  if (zone) zone.dataset.dropping = "";
}

addEventListener("dragover", (event) => {
  if (!hasFiles(event.dataTransfer) || !isOurs(event)) return;
  event.preventDefault();
  light(event.target.closest?.(".studio, [data-portrait-of], [data-cover], .text-editor, .talking"));
});
addEventListener("dragleave", () => light());
addEventListener("drop", (event) => {
  light();
  if (hasFiles(event.dataTransfer) && isOurs(event)) receive(event, event.dataTransfer);
});

// What the MC shows opens once on each device, and closes when the MC stops.
async function followShowing() {
  const { onShow, shownIn } = document.querySelector("[data-on-show]")?.dataset ?? {};
  const isNew = onShow && role === "player" && seen.get("") !== shownIn;
  if (isNew && (await wake())) seen.set("", shownIn);
  uses?.follow(onShow, isNew && shownIn);
}
hear("drawn", followShowing);
followShowing();

// A browser never asks again for a picture that the line dropped. One that is gone is given up after a few tries.
const tries = new WeakMap();
hear("connection", (isUp) => {
  for (const image of isUp ? all('img[src*="pictures/"]') : []) {
    const tried = tries.get(image) ?? 0;
    if (!image.complete || image.naturalWidth || tried > 4) continue;
    tries.set(image, tried + 1);
    image.setAttribute("src", image.getAttribute("src"));
  }
});

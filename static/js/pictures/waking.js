// All that a page has for pictures until one is chosen, dropped, pasted, opened or shown. Then it fetches the rest.

import { problemFrom, toast } from "../line/toasts.js";
import { all, hear, on, role } from "../page.js";

const UNREACHED = "Sitch cannot be reached just now. Try the picture again when the light says live.";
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

// Something is on show, or the line has dropped a picture.
const needsUs = (image) => image.closest("[data-on-show]") || (image.complete && !image.naturalWidth);
hear("connection", async (isUp) => isUp && (all("img").some(needsUs) ? await wake() : uses)?.attend());

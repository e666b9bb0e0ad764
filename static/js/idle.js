// Tells the MC who has not rolled for a while. The server says since when, and the page counts.

import { all, hear } from "./page.js";

const WORTH_SAYING_MINUTES = 10;
const EVERY_MS = 15000;
// The browser's clock may be wrong, so it only measures what has passed since the server's.
const ahead = Date.now() - Number(document.body.dataset.now) * 1000;

function worded(minutes) {
  if (minutes < 120) return `${minutes} minutes`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} hours` : `${Math.floor(minutes / (24 * 60))} days`;
}

function count() {
  for (const chip of all("[data-idle]")) {
    const minutes = Math.floor((Date.now() - ahead - Number(chip.dataset.idle) * 1000) / 60000);
    chip.hidden = minutes < WORTH_SAYING_MINUTES;
    chip.textContent = `No roll for ${worded(minutes)}`;
  }
}

hear("drawn", count);
setInterval(count, EVERY_MS);
count();

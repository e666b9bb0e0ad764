// Nobody can scroll a TV. What must be seen on the table screen shrinks until it fits its column.

import { all, hear } from "./page.js";

const SMALLEST = 0.4;

function fit() {
  for (const part of all("[data-fits]")) {
    // `data-fits="0.7"` leaves the rest of the column to what follows.
    const room = part.parentElement.getBoundingClientRect().height * (part.dataset.fits || 1);
    const overflows = () => part.getBoundingClientRect().height > room + 1;
    part.style.zoom = "";
    for (let zoom = 0.97; zoom >= SMALLEST && overflows(); zoom -= 0.03) part.style.zoom = zoom;
  }
  // A log whose height has changed would take it that someone had scrolled back, and stop following.
  for (const log of all("#running-log")) log.scrollTop = log.scrollHeight;
}

hear("drawn", fit);
addEventListener("resize", fit);
document.fonts.ready.then(fit);
fit();

// The connection light, and keeping the screen awake during a game session.

import { flush, queue } from "./outbox.js";
import { hear, page } from "./page.js";

const light = document.getElementById("status");
let connected = null;
let stuck = false;
let stale = false;
let leaving = false;

function show() {
  stuck &&= queue.length > 0;
  const unsent = queue.length ? ` · ${queue.length} unsent` : "";
  const trouble = stale ? "Reload to send" : connected === false || stuck ? "Offline" : "";
  const text = trouble ? trouble + unsent : connected && page ? "live" : "";
  if (light.textContent !== text) light.textContent = text;
  light.className = trouble ? "warning" : "";
}

hear("connection", (now) => {
  if (now && connected === false) flush();
  connected = now;
  show();
});
hear("stuck", (why) => {
  [stuck, stale] = [true, why.stale];
  show();
});
hear("done", () => (stale = false));
for (const event of ["queued", "done", "refused"]) hear(event, show);

// The server's own page says why the seat is gone. A tap under way may be what brings it back.
hear("leaving", () => (leaving = true));
hear("unseated", () => leaving || queue.length || location.reload());

let wakeLock;
async function keepAwake() {
  const wanted = !document.hidden && document.querySelector("[data-playing]");
  const held = await wakeLock;
  if (wanted && (!held || held.released)) wakeLock = navigator.wakeLock?.request("screen").catch(() => null);
  else if (!wanted) held?.release();
}
hear("drawn", keepAwake);
document.addEventListener("visibilitychange", keepAwake);

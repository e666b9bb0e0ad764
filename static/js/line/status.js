// The connection light, and keeping the screen awake during a game session.

import { flush, queue } from "./outbox.js";
import { hear, page } from "../page.js";

// With the time that a tap takes to get here, that is within two seconds.
const SLOW_MS = 1200;

const light = document.getElementById("status");
let connected = null;
// Why the outbox cannot send, if it cannot.
let stuck = "";
let leaving = false;
// Whatever waits on the server, each with its timer, and those of them that have waited too long.
const awaited = new Map();
const overdue = new Set();

export const isOffline = () => connected === false;

function trouble() {
  if (stuck || isOffline()) return stuck || "Offline";
  return overdue.size ? "Line is slow" : "";
}

function show() {
  if (!queue.length) stuck = "";
  const unsent = queue.length ? ` · ${queue.length} unsent` : "";
  const calm = connected && page ? "live" : "";
  const text = trouble() ? trouble() + unsent : calm;
  if (light.textContent !== text) light.textContent = text;
  light.className = trouble() ? "warning" : "";
}

hear("connection", (now) => {
  if (now && isOffline()) flush();
  connected = now;
  show();
});
hear("stuck", (why) => {
  stuck = why.trouble ?? "Offline";
  show();
});
hear("done", () => (stuck = ""));
for (const event of ["queued", "done", "refused"]) hear(event, show);

hear("asking", (request) => {
  const late = () => {
    overdue.add(request);
    show();
  };
  if (!awaited.has(request)) awaited.set(request, setTimeout(late, SLOW_MS));
});
hear("answered", (request) => {
  clearTimeout(awaited.get(request));
  awaited.delete(request);
  if (overdue.delete(request)) show();
});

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

// The line to the server: a WebSocket, or polling for as long as one cannot be opened.

import { drawLater, opened } from "../later.js";
import { morph } from "../morph.js";
import { emit, hear, page, parse, seat } from "../page.js";

const PING_MS = 15000;
const SILENCE_MS = 5000;
const POLL_MS = 1500;

export let version = Number(document.body.dataset.version);
let socket, live, watchdog, retry, polling;
let failures = 0;

function apply(frame, whole) {
  // A whole page always counts: after a restore from backup, versions go backwards.
  if (frame.version < version && !whole) return;
  version = document.body.dataset.version = frame.version;
  emit("drawing");
  for (const fresh of frame.panels.map(parse)) {
    const old = document.getElementById(fresh.id);
    if (!old) return location.reload();
    emit("arriving", fresh);
    morph(old, fresh);
  }
  frame.later?.forEach(drawLater);
  emit("drawn");
}

/** With the stamp that the page was drawn at, the server need not send it again. */
function connect(stamp = "") {
  clearTimeout(retry);
  const address = new URL(`${seat}live/?page=${page}&stamp=${stamp}&later=${opened}`, location);
  address.protocol = location.protocol.replace("http", "ws");
  try {
    socket = new WebSocket(address);
  } catch {
    return drop();
  }
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.signal) return emit("signal", frame.signal);
    stopWaiting();
    if (frame.version || frame.panels.length) apply(frame, !live);
    live = true;
    failures = 0;
    emit("connection", true);
  };
  const openedAtFirst = opened;
  socket.onopen = () => opened !== openedAtFirst && askForLater();
  socket.onclose = drop;
  expectAnswer();
}

function drop() {
  stopWaiting();
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = live = null;
  retry = setTimeout(connect, Math.min(250 * 2 ** failures++, 4000));
  poll();
}

function expectAnswer() {
  watchdog ??= setTimeout(drop, SILENCE_MS);
}

function stopWaiting() {
  watchdog = clearTimeout(watchdog);
  emit("answered", "socket");
}

/** Ask the server where things stand. A line that has died unnoticed gives no answer. */
function check(wanted = 0) {
  if (!live) return poll();
  socket.send(String(wanted));
  emit("asking", "socket");
  expectAnswer();
}

export const hasSocket = () => Boolean(live);

/** For the other pages that have this panel open. It is dropped if the line is down or backed up. */
export function signal(panel, message) {
  if (live && !socket.bufferedAmount) socket.send(`signal ${panel} ${JSON.stringify(message)}`);
}

function askForLater() {
  if (!socket) return poll();
  if (socket.readyState !== WebSocket.OPEN) return;
  socket.send(`later ${opened}`);
  emit("asking", "socket");
  expectAnswer();
}

async function poll() {
  if (live || polling === true) return;
  clearTimeout(polling);
  polling = true;
  try {
    const response = await fetch(`${seat}poll/?page=${page}&later=${opened}`, {
      signal: AbortSignal.timeout(SILENCE_MS),
    });
    if (response.status === 404 && response.headers.has("Sitch-No-Seat")) emit("unseated");
    const frame = await response.json();
    if (!live) apply(frame, true);
    emit("connection", true);
  } catch {
    if (!live) emit("connection", false);
  }
  polling = setTimeout(poll, POLL_MS);
}

function wake() {
  if (document.hidden) return;
  if (socket) check(version);
  else connect();
}

export function start() {
  connect(document.body.dataset.stamp);
  setInterval(() => live && check(), PING_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("online", wake);
  hear("opened", askForLater);
  addEventListener("offline", () => check());
  addEventListener("offline", () => emit("connection", false));
  // The frame for a tap usually comes by itself, and often before the answer.
  hear("done", (done) => setTimeout(() => version < done.version && check(done.version), live ? 400 : 0));
}

// Pointing at a spot for a moment. A ping does not wait in the outbox: a late one would point at nothing.

import { csrf, emit, parse, seat } from "../page.js";

const SHOWN_MS = 2600;

// This page's own, which it shows at once, and those that the server has told of.
const own = new Set();
const seen = new Set();

export function ping(map, [x, y], secret) {
  emit("ping", { map, x, y, secret, name: "You" });
  own.add(`${x} ${y}`);
  const headers = { "HX-Request": "true", "X-CSRFToken": csrf };
  const address = `${seat}do/ping/?map_id=${map}&x=${x}&y=${y}&secret=${Number(secret)}`;
  fetch(address, { method: "POST", headers, signal: AbortSignal.timeout(SHOWN_MS) }).catch(() => {});
}

export function showPing(board, { x, y, at, name, secret, seat: sender }) {
  if (at && seen.has(at)) return;
  seen.add(at);
  if (sender === board.facts.seat && own.delete(`${x} ${y}`)) return;
  const ring = parse(`<div class="ping ${secret ? "unshared" : ""}"><i></i><strong></strong></div>`);
  ring.lastChild.textContent = name;
  // One that is out of view shows at the edge that is nearest to it.
  const [[left, top, right, bottom], inset] = [board.lens.box, 24 / board.lens.scale];
  const clamped = (value, least, most) => (value < least ? least + inset : value > most ? most - inset : value);
  ring.dataset.spot = `${clamped(x, left, right)} ${clamped(y, top, bottom)}`;
  board.frame.append(ring);
  board.place();
  if (at) document.getElementById("announcer").textContent = `${name} points at the map.`;
  setTimeout(() => ring.remove(), SHOWN_MS);
}

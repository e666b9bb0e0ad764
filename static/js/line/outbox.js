// Every tap waits here, in order and across reloads, until the server has answered it.
// Each has its own key, so sending one again can never make it happen twice.

import { csrf, emit, seat, shelf } from "../page.js";

const PATIENCE_MS = 10000;
// A long text gets longer to arrive, or on a poor line it never would.
const LEAST_BYTES_PER_MS = 2;
// A stale CSRF token, which a reload mends; a request that came too slowly; too many; a server in trouble.
const TRY_LATER = [403, 408, 429, 503];

const saved = shelf("localStorage", `outbox:${seat}`);
export const queue = saved
  .keys()
  .map(saved.get)
  .filter(Boolean)
  .map((tap) => ({ ...tap, delayed: true }));

let sending = false;
let timer;
let lastTime = 0;

function newKey() {
  // In time order, for the shelf. randomUUID is missing on plain-HTTP Wi-Fi.
  lastTime = Math.max(Date.now(), lastTime + 1);
  const random = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36));
  return [lastTime, ...random].join("-");
}

/** `target` is an action's address, `body` its form, and `about` anything for whoever hears the answer. */
export function send(target, body = "", about = {}) {
  const tap = { key: newKey(), target, body, ...about };
  queue.push(tap);
  // A secret is never written to the browser's storage, so it waits only while its page is open.
  if (!tap.secret) saved.set(tap.key, tap);
  emit("queued", tap);
  flush();
  return tap;
}

export async function flush() {
  if (sending) return;
  sending = true;
  clearTimeout(timer);
  while (queue.length && (await deliver(queue[0])));
  sending = false;
  if (queue.length) timer = setTimeout(flush, 1000);
}

async function deliver(tap) {
  let response, text;
  try {
    response = await post(tap);
    text = await response.text();
  } catch {
    response = null;
  }
  // A 500 may be a passing fault, or this tap's own.
  tap.faults = (tap.faults ?? 0) + (response?.status === 500);
  const later = !fromSitch(response, text) || TRY_LATER.includes(response.status);
  if (later || (response.status === 500 && tap.faults < 3)) {
    queue.forEach((each) => (each.delayed = true));
    emit("stuck", fromSitch(response, text) ? troubleOf(response, text) : {});
    return false;
  }
  queue.shift();
  saved.remove(tap.key);
  if (response.ok) emit("done", { tap, ...outcomeOf(response) });
  else emit("refused", { tap, html: text });
  return true;
}

function outcomeOf({ headers }) {
  return {
    version: Number(headers.get("Sitch-Version")),
    leadsTo: headers.get("HX-Redirect"),
    turnsTo: headers.get("Sitch-Turns-To"),
    thenAsk: headers.get("Sitch-Then-Ask"),
    undoOffer: decodeURIComponent(headers.get("Sitch-Undo-Offer") ?? ""),
  };
}

/** A word for the light and the server's own message, where the line is not at fault. */
function troubleOf({ status, headers }, html) {
  if (status === 403) return { trouble: "Reload to send" };
  return headers.has("Sitch-Trouble") ? { trouble: headers.get("Sitch-Trouble"), html } : {};
}

/** A captive portal or a tunnel that is down answers too, with a page of its own. */
function fromSitch(response, text) {
  if (!response) return false;
  return response.headers.has("Sitch-Version") || text.includes('class="problem error"') || response.status === 413;
}

function post(tap) {
  return fetch(`${seat}do/${tap.target}`, {
    method: "POST",
    body: tap.body,
    headers: {
      "Content-Type": "application/x-www-form-urlencoded",
      "HX-Request": "true",
      "Idempotency-Key": tap.key,
      "X-CSRFToken": csrf,
    },
    // Outlives a closing page, which browsers allow only for small bodies.
    keepalive: tap.body.length < 60000,
    signal: AbortSignal.timeout(PATIENCE_MS + Math.round(tap.body.length / LEAST_BYTES_PER_MS)),
  });
}

addEventListener("online", flush);

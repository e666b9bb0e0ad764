// Every tap waits here, in order and across reloads, until the server has answered it.
// Each has its own key, so sending one again can never make it happen twice.

import { csrf, emit, seat, shelf } from "./page.js";

const saved = shelf("localStorage", `outbox:${seat}`);
export const queue = saved.keys().map(saved.get).filter(Boolean).map((tap) => ({ ...tap, delayed: true }));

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
  saved.set(tap.key, tap);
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
  // A 403 is a stale CSRF token, which a reload mends. A 500 may be a passing fault, or this tap's own.
  tap.faults = (tap.faults ?? 0) + (response?.status === 500);
  const later = !fromSitch(response, text) || [403, 429, 503].includes(response.status);
  if (later || (response.status === 500 && tap.faults < 3)) {
    queue.forEach((each) => (each.delayed = true));
    emit("stuck", { stale: fromSitch(response, text) && response.status === 403 });
    return false;
  }
  queue.shift();
  saved.remove(tap.key);
  const version = Number(response.headers.get("Sitch-Version"));
  if (response.ok) emit("done", { tap, version, leadsTo: response.headers.get("HX-Redirect"), thenAsk: response.headers.get("Sitch-Then-Ask") });
  else emit("refused", { tap, html: text });
  return true;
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
    signal: AbortSignal.timeout(10000),
  });
}

addEventListener("online", flush);

// What an editor asks of the server: the CRDT library, and an exchange of updates.

import { csrf, emit, parse, seat } from "../page.js";

const PATIENCE_MS = 8000;
// Allows a line of 10 kB a second to carry a long text.
const MS_PER_CHARACTER = 0.1;

/** The server understood, and said no. Any other error means that it was not reached. */
export class Refused extends Error {}

const loading = new Map();
let failures = 0;

export function library(address) {
  const forget = (error) => {
    loading.delete(address);
    failures++;
    throw error;
  };
  // A browser remembers a failed import for as long as the page lives, so each try has its own address.
  if (!loading.has(address))
    loading.set(address, import(failures ? `${address}?try=${failures}` : address).catch(forget));
  return loading.get(address);
}

export async function exchange(place, form) {
  const body = new URLSearchParams(form).toString();
  const request = {};
  emit("asking", request);
  try {
    const response = await fetch(`${seat}sync/?${new URLSearchParams({ place })}`, {
      method: "POST",
      body,
      headers: { "Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true", "X-CSRFToken": csrf },
      signal: AbortSignal.timeout(PATIENCE_MS + body.length * MS_PER_CHARACTER),
    });
    if (response.ok) return await response.json();
    // A captive portal or a tunnel that is down answers too, with a page of its own.
    const problem = parse(await response.text());
    const final = problem?.matches(".problem") && response.status < 500 && ![408, 429].includes(response.status);
    throw final ? new Refused(problem.querySelector("p").textContent) : new Error(response.statusText);
  } finally {
    emit("answered", request);
  }
}

// Waiting for the MC's answer. It moves on once only: on a slow line, doing so again would start the load afresh.

const POLL_MS = 1000;
const PATIENCE_MS = 10000;

async function ask() {
  const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetch(location.pathname, options).catch(() => null);
  if (response?.headers.has("HX-Redirect")) location.reload();
  else setTimeout(ask, POLL_MS);
}

setTimeout(ask, POLL_MS);

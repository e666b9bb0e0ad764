// A plain form, such as Join or Start, shows at once that it is on its way.
// Sending one again is safe (campaign/seats/once.py), but it would start the wait afresh.

// After this long, a tap is someone giving up on the first.
const PATIENCE_MS = 5000;
let sentAt = -Infinity;

function show(button, pending) {
  button.classList.toggle("posting", pending);
  if (pending) button.setAttribute("aria-busy", "true");
  else button.removeAttribute("aria-busy");
}

function settle() {
  sentAt = -Infinity;
  for (const button of document.querySelectorAll(".posting")) show(button, false);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches('[method="post"]:not([data-do])') || event.defaultPrevented) return;
  if (performance.now() - sentAt < PATIENCE_MS) return event.preventDefault();
  settle();
  sentAt = performance.now();
  show(event.submitter ?? form.querySelector("button"), true);
});

// Back brings the page back as it was left.
addEventListener("pageshow", (event) => event.persisted && settle());

// The one dialog, which htmx fills from an action's `ask/` address.

import { all, csrf, on, seat, shelf } from "./page.js";

export const dialog = document.getElementById("dialog");

// Prose outlives Escape, Back and a reload. Confirming, or the ✕, lets it go.
const drafts = shelf("sessionStorage", `dialog:${seat}`);
on("input", "dialog textarea", ({ form }) => drafts.set(form.dataset.do, new URLSearchParams(new FormData(form)).toString()));

export async function openDialog(target, body = drafts.get(target)) {
  const values = body ? [...new URLSearchParams(body)].reduce((data, pair) => (data.append(...pair), data), new FormData()) : undefined;
  dialog.replaceChildren();
  await htmx.ajax(body ? "POST" : "GET", `${seat}ask/${target}`, { target: dialog, values }).catch(() => {});
  if (!dialog.firstElementChild) return dialog.close();
  if (!dialog.open) dialog.showModal();
  // With a keyboard, start in the first field. On a phone that would cover the dialog with keys.
  const typing = matchMedia("(pointer: fine)").matches;
  const first = all("input:not([type=hidden]), select, textarea, #dialog-confirm", dialog).find((field) => field.checkVisibility());
  (typing ? first : dialog.querySelector("h2")).focus();
}

export function closeDialog() {
  drafts.remove(dialog.querySelector("form").dataset.do);
  dialog.close();
}

on("click", "[data-ask]", (button) => {
  button.closest("[popover]")?.hidePopover();
  openDialog(button.dataset.ask);
});
on("click", "[data-close]", closeDialog);

document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-CSRFToken"] = csrf));

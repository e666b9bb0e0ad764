// The one dialog, which htmx fills from an action's `ask/` address.

import { all, csrf, on, seat } from "./page.js";

export const dialog = document.getElementById("dialog");

export async function openDialog(target, body) {
  const values = body ? [...new URLSearchParams(body)].reduce((data, pair) => (data.append(...pair), data), new FormData()) : undefined;
  dialog.replaceChildren();
  await htmx.ajax(body ? "POST" : "GET", `${seat}ask/${target}`, { target: dialog, values }).catch(() => {});
  if (!dialog.firstElementChild || dialog.open) return;
  dialog.showModal();
  // With a keyboard, start in the first field. On a phone that would cover the dialog with keys.
  const typing = matchMedia("(pointer: fine)").matches;
  const first = all("input:not([type=hidden]), select, textarea, #dialog-confirm", dialog).find((field) => field.checkVisibility());
  (typing ? first : dialog.querySelector("h2")).focus();
}

export const closeDialog = () => dialog.close();

dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());

on("click", "[data-ask]", (button) => {
  button.closest("[popover]")?.hidePopover();
  openDialog(button.dataset.ask);
});
on("click", "[data-close]", closeDialog);

document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-CSRFToken"] = csrf));

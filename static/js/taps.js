// Buttons and forms with `data-do` go into the outbox. This also shows what came of them.

import { closeDialog, dialog, openDialog } from "./dialog.js";
import { clearDraft, idOf } from "./drafts.js";
import { asksFirst } from "./fields.js";
import { queue, send } from "./outbox.js";
import { all, emit, hear, on, page, parse, role } from "./page.js";

const toasts = document.getElementById("toasts");
const TOAST_MS = 12000;

on("click", "button[data-do]", (button) => {
  button.closest("[popover]")?.hidePopover();
  button.closest(".problem")?.remove();
  if (asksFirst(button)) return openDialog(button.dataset.do);
  const label = (button.ariaLabel ?? button.textContent).trim();
  send(button.dataset.do, "", { label });
  emit("tapped", button);
});

on("submit", "form[data-do]", (form, event) => {
  event.preventDefault();
  if (queue.some((tap) => tap.form === idOf(form) && tap.target === form.dataset.do)) return;
  const body = new URLSearchParams(new FormData(form, event.submitter)).toString();
  if (event.submitter && asksFirst(event.submitter)) return openDialog(form.dataset.do, body);
  const label = (form.querySelector("h2, strong") ?? event.submitter)?.textContent.trim();
  send(form.dataset.do, body, { form: idOf(form), label, inDialog: dialog.contains(form) });
  emit("tapped", form);
});

const asFirstSent = (tap) => tap.target.replace(/[?&]anyway=1$/, "");

function formOf(tap) {
  const form = document.getElementById(tap.form ?? "");
  return form?.dataset.do === asFirstSent(tap) && (dialog.open || !tap.inDialog) ? form : null;
}

function button(label, act) {
  const made = parse('<button type="button" class="button"></button>');
  made.textContent = label;
  made.addEventListener("click", () => {
    made.closest(".problem").remove();
    act?.();
  });
  return made;
}

/** The server's own message, or a plain one if something else answered. */
export function toast(html, fallback = "That did not work. Try again.") {
  const problem = problemFrom(html, fallback);
  problem.append(button("OK"));
  toasts.replaceChildren(...[...toasts.children].filter((old) => "stays" in old.dataset), problem);
  setTimeout(() => "stays" in problem.dataset || problem.remove(), TOAST_MS);
  return problem;
}

function problemFrom(html, fallback) {
  const given = parse(html);
  if (given?.matches(".problem")) return given;
  const plain = parse('<div class="problem error" role="alert"><p></p></div>');
  plain.firstChild.textContent = fallback;
  return plain;
}

// A refusal has been read once its reader taps something else.
hear("tapped", () => all(".problem:not([data-stays])", toasts).forEach((old) => old.remove()));

hear("refused", ({ tap, html }) => {
  const inDialog = tap.inDialog && formOf(tap);
  const problem = inDialog ? problemFrom(html, "That did not work. Try again.") : toast(html);
  if (inDialog) document.getElementById("dialog-problem").replaceChildren(problem);
  if (tap.delayed && !inDialog) {
    problem.querySelector("p").prepend(`Your earlier tap${tap.label ? ` “${tap.label}”` : ""} was not applied. `);
    problem.dataset.stays = "";
  }
  if (tap.inDialog && !inDialog) problem.append(button("Reopen", () => openDialog(asFirstSent(tap), tap.body)));
  const overrule = problem.querySelector("[data-overrule]");
  if (overrule && role === "mc") {
    const target = `${tap.target}${tap.target.includes("?") ? "&" : "?"}anyway=1`;
    overrule.replaceWith(button(overrule.textContent, () => send(target, tap.body, { form: tap.form, inDialog: tap.inDialog })));
  }
});

hear("done", ({ tap, leadsTo, thenAsk }) => {
  const form = formOf(tap);
  if (tap.form) clearDraft(tap.form, form);
  if (form && tap.inDialog) closeDialog();
  if (form && tap.inDialog && thenAsk) openDialog(thenAsk);
  if (leadsTo) {
    emit("leaving");
    location.assign(leadsTo);
  } else if (!page) location.reload();
});

document.addEventListener("htmx:responseError", ({ detail }) => toast(detail.xhr.responseText));
document.addEventListener("htmx:sendError", () => toast("", "Sitch cannot be reached just now, and this needs it. Your marks and rolls will wait."));

function showUnsent() {
  all(".unsent").forEach((each) => each.classList.remove("unsent"));
  const waiting = new Set(queue.map((tap) => tap.target));
  for (const element of all("[data-do]").filter((each) => waiting.has(each.dataset.do))) {
    (element.querySelector(".primary") ?? element).classList.add("unsent");
  }
}
for (const event of ["stuck", "done", "refused"]) hear(event, showUnsent);

// Buttons and forms with `data-do` go into the outbox. This also shows what came of them.

import { awaitInDialog, closeDialog, dialogAwaits, keepAnswers, openDialog, refuseInDialog } from "../forms/dialog.js";
import { clearSent } from "../forms/drafts.js";
import { asksFirst } from "../forms/fields.js";
import { putsLineBack } from "../forms/lines.js";
import { send } from "./outbox.js";
import { emit, hear, labelOf, on, page, role, tidy } from "../page.js";
import { countsEveryTap, isRepeat } from "./pending.js";
import { isSwitch } from "./switches.js";
import { button, problemFrom, toast, toastLate } from "./toasts.js";

on("click", "button[data-do]", (tapped) => {
  const target = tapped.dataset.do;
  if (!countsEveryTap(tapped) && !isSwitch(tapped) && isRepeat(target, "")) return;
  if (asksFirst(tapped)) openDialog(target, { opener: tapped });
  else send(target, "", { label: labelOf(tapped) });
  tapped.closest("[popover]")?.hidePopover();
  tapped.closest(".problem, .offer")?.remove();
  emit("tapped", tapped);
});

on("submit", "form[data-do]", (form, event) => {
  event.preventDefault();
  const { submitter } = event;
  const target = form.dataset.do;
  const body = bodyOf(form, submitter);
  const inDialog = form.matches("dialog form");
  if (inDialog ? dialogAwaits() : isRepeat(target, body)) return;
  if (!form.matches("[data-line]")) form.closest("[popover]")?.hidePopover();
  if (submitter && asksFirst(submitter)) return openDialog(target, { body, opener: submitter });
  const label = tidy(form.elements.line?.value ?? (form.querySelector("h2, strong") ?? submitter)?.textContent ?? "");
  const tap = send(target, body, { label, inDialog, secret: "secret" in form.dataset });
  if (inDialog) awaitInDialog(tap);
  emit("tapped", form);
});

function bodyOf(form, submitter) {
  const data = new URLSearchParams(new FormData(form));
  if (submitter?.name) data.append(submitter.name, submitter.value);
  return data.toString();
}

const asFirstSent = (tap) => tap.target.replace(/[?&]anyway=1$/, "");

function overrule(tap, fromDialog) {
  const target = `${tap.target}${tap.target.includes("?") ? "&" : "?"}anyway=1`;
  const again = send(target, tap.body, { label: tap.label, inDialog: tap.inDialog });
  if (fromDialog) awaitInDialog(again);
}

hear("refused", ({ tap, html }) => {
  const problem = problemFrom(html);
  const inOpenDialog = dialogAwaits(tap);
  const anyway = problem.querySelector("[data-overrule]");
  if (anyway && role === "mc") anyway.replaceWith(button(anyway.textContent, () => overrule(tap, inOpenDialog)));
  if (inOpenDialog) return refuseInDialog(problem);
  if (tap.inDialog) {
    problem.append(button("Reopen", () => openDialog(asFirstSent(tap), { body: tap.body })));
    // Dice that were refused must not turn up in the next roll.
    if (!new URLSearchParams(tap.body).has("dice")) keepAnswers(asFirstSent(tap), tap.body);
  }
  const putBack = putsLineBack(tap);
  if (putBack?.isFree) putBack();
  else if (putBack) problem.append(button("Put it back", putBack));
  if (tap.delayed || tap.inDialog || putBack?.isFree === false) toastLate(problem, tap);
  else toast(problem);
});

/** Writing that an earlier page left unsent. The first release named its `book`. */
const isUnattended = (tap) => tap.unattended || tap.book;

hear("done", ({ tap, leadsTo, thenAsk }) => {
  clearSent(asFirstSent(tap), tap.body);
  if (dialogAwaits(tap)) {
    closeDialog();
    if (thenAsk) openDialog(thenAsk);
  }
  if (leadsTo) {
    emit("leaving");
    location.assign(leadsTo);
  } else if (!page && !isUnattended(tap)) location.reload();
});

// Fields that pick from one pool, such as a suit's slots. What an earlier one has picked, later ones do not offer.

import { all, announceInput, hear, on } from "../page.js";

function share() {
  const taken = new Set();
  for (const field of all("[data-pool]")) {
    for (const box of all(".option input", field)) {
      const key = [box.form.dataset.do, field.dataset.pool, box.value].join(" ");
      box.closest(".option").hidden = taken.has(key);
      if (box.checked && taken.has(key)) untick(box);
      if (box.checked) taken.add(key);
    }
    all(".group", field).forEach(hideIfEmpty);
  }
}

function untick(box) {
  box.checked = false;
  announceInput(box);
}

function hideIfEmpty(heading) {
  let next = heading.nextElementSibling;
  while (next?.matches(".option[hidden]")) next = next.nextElementSibling;
  heading.hidden = !next?.matches(".option");
}

on("input", ".fields:has([data-pool])", share);
for (const event of ["drawn", "dialog", "asked-again"]) hear(event, share);
share();

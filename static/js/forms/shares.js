// An array shared out among stats. Tapping a number swaps it in, so each stays used once.

import { all, announceInput, hear, on } from "../page.js";

// Of two stats with the same number, the one that was chosen longer ago gives it up.
const chosenAt = new Map();
let taps = 0;

const boxOf = (row) => row.querySelector("input");
const without = (values, value) => values.filter((_, place) => place !== values.indexOf(value));

function set(box, value) {
  box.value = value;
  announceInput(box);
}

function swapIn(button) {
  const row = button.closest(".share");
  const [array, boxes] = [row.dataset.array.split(" "), all(".share", button.form).map(boxOf)];
  chosenAt.set(boxOf(row).id, ++taps);
  set(boxOf(row), button.value);

  const holders = boxes.filter((box) => box.value === button.value);
  if (holders.length <= array.filter((value) => value === button.value).length) return;
  holders.sort((one, other) => (chosenAt.get(one.id) ?? 0) - (chosenAt.get(other.id) ?? 0));
  const [spare] = boxes.map((box) => box.value).reduce(without, array);
  set(holders[0], spare);
}

function paint() {
  for (const button of all(".share button")) {
    button.setAttribute("aria-pressed", button.value === boxOf(button.closest(".share")).value);
  }
}

on("click", ".share button", swapIn);
on("input", ".share input", paint);
hear("drawn", paint);
paint();

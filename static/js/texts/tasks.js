// Ticking a `- [ ]` in a formatted text.

import { queue, send } from "../line/outbox.js";
import { all, hear } from "../page.js";

const BOXES = ".shared-text [data-task]";
const placeOf = (box) => box.closest(".shared-text").dataset.place;

// Caught on its way down: a field that others see being edited is spared when the page is redrawn.
addEventListener(
  "input",
  (event) => {
    const box = event.target;
    if (!box.matches?.(BOXES)) return;
    event.stopPropagation();
    const tick = { place: placeOf(box), task: box.dataset.task, on: box.checked };
    send(`tick-text/?${new URLSearchParams(tick)}`, "", { tick, label: `Tick ${box.getAttribute("aria-label")}` });
  },
  { capture: true },
);

function boxOf({ place, task }) {
  return all(BOXES).find((box) => placeOf(box) === place && box.dataset.task === task);
}

function showUnsent() {
  for (const { tick } of queue) {
    const box = tick && boxOf(tick);
    if (box) box.checked = tick.on;
  }
}

hear("drawn", showUnsent);
hear("refused", ({ tap }) => {
  const box = tap.tick && boxOf(tap.tick);
  if (box) box.checked = box.defaultChecked;
});
showUnsent();

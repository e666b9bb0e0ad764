// Texts that several people write at once. Each is shown formatted until someone presses Edit.

import { all, hear, on } from "../page.js";
import * as drafts from "./drafts.js";
import { Editor } from "./editor.js";

const editors = new Map();
const hosts = () => all(".shared-text[data-place]");

function editorFor(host) {
  const { place } = host.dataset;
  if (!editors.has(place)) {
    const text = drafts.lastQueued(place)?.text ?? host.dataset.source;
    editors.set(place, new Editor(host, text, () => editors.delete(place)));
  }
  return editors.get(place);
}

/** What the server would not take goes back into an editor, where it can be mended. */
export function resumeRefused() {
  for (const host of hosts()) {
    const { place } = host.dataset;
    if (drafts.lastQueued(place) || editors.get(place)?.joined) continue;
    const draft = drafts.takeRefused(place);
    if (draft) editorFor(host).resume(draft);
  }
}

/** Until the outbox has delivered them, a text shows its own unsent words and not the server's. */
function showUnsent() {
  resumeRefused();
  for (const host of hosts()) if (drafts.lastQueued(host.dataset.place)) editorFor(host);
}

const eachEditor = (act) => () => [...editors.values()].forEach(act);

on("click", "[data-edit]", (button) => editorFor(button.closest(".shared-text")).open());

hear("drawn", () => {
  hosts().forEach((host) => editors.get(host.dataset.place)?.drawnIn(host));
  showUnsent();
});
hear("done", ({ tap }) => editors.get(tap.place)?.saveSoon());
hear("refused", ({ tap }) => {
  if (!tap.place) return;
  drafts.keepRefused(tap.place, tap);
  resumeRefused();
});

let connected = true;
hear("connection", (now) => {
  if (now && !connected) editors.forEach((editor) => editor.saveSoon());
  connected = now;
});
document.addEventListener(
  "visibilitychange",
  eachEditor((editor) => editor.save()),
);
addEventListener(
  "pagehide",
  eachEditor((editor) => editor.leave()),
);

drafts.handOverLeftovers();
showUnsent();

for (const time of all("time[data-local]")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

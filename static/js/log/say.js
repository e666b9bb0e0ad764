// The box under the log: whose voice it takes, and which private thread it is in.

import { openDialog } from "../forms/dialog.js";
import { all, announceInput, byId, emit, hear, labelOf, on, seat } from "../page.js";
import { go } from "../tabs.js";

const listeners = () => all("#say [name=to]");
const nameOf = (input) => labelOf(input.closest("label"));
let shown = "";
let speaker;

/** The audience that the next line goes to, as the server writes it. For everyone, it is empty. */
export function thread() {
  const ticked = listeners().filter((box) => box.checked);
  if (!ticked.length) return "";
  const seats = [byId("say").dataset.ownKey, ...ticked.map((box) => box.value)].filter((key) => key && key !== "mc");
  return seats.sort().join("+") || "mc";
}

function show() {
  if (!byId("say")) return;
  // A line that is begun in someone's voice ends in it, even if they leave the scene meanwhile.
  if (speaker && !speaker.isConnected && byId("say-line").value) byId("say-voices").append(speaker);
  const voices = all("#say [name=as]");
  const voice = voices.find((each) => each.checked) ?? Object.assign(voices[0], { checked: true });
  speaker = voice.closest("label");
  byId("say-whom").textContent = nameOf(voice);
  const ticked = listeners().filter((box) => box.checked);
  byId("say-thread").hidden = !ticked.length;
  byId("say-thread").firstElementChild.textContent = `Private: ${ticked.map(nameOf).join(", ")}`;
  if (shown !== thread()) emit("thread", (shown = thread()));
}

function enter(audience) {
  const seats = audience.split("+");
  const isWithTheMcAlone = audience === "mc" || (audience !== "" && audience === byId("say").dataset.ownKey);
  for (const box of listeners()) {
    box.checked = box.value === "mc" ? isWithTheMcAlone : seats.includes(box.value);
    announceInput(box);
  }
  if (!byId("say-line").getClientRects().length) go("tab=table");
  byId("say-line").focus();
}

on("click", "[data-thread]", ({ dataset }) => {
  if (byId("say")) enter(dataset.thread);
  else location.assign(`${seat}?${new URLSearchParams({ tab: "table", thread: dataset.thread })}`);
});

// In a thread, the dialog of plain dice would roll them in the open.
addEventListener(
  "click",
  (event) => {
    if (!thread() || !event.target.closest?.(".talking [data-ask='dice/']")) return;
    event.stopPropagation();
    byId("say-line").value ||= "/r 2d6";
    byId("say-line").focus();
  },
  true,
);
on("click", "[data-rolls-in-thread]", (opener) => {
  openDialog(`roll-in-private/?${new URLSearchParams({ to: thread() })}`, { opener });
});
on("input", "#say-menu input", show);
hear("drawn", show);
show();

const asked = new URLSearchParams(location.search);
if (asked.has("thread") && byId("say")) {
  enter(asked.get("thread"));
  asked.delete("thread");
  history.replaceState(null, "", `?${asked}`);
}

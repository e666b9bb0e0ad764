// Drawing the eye and the ear to what has just happened.

import { isAhead } from "./marks.js";
import { queue } from "./line/outbox.js";
import { all, hear, on } from "./page.js";

const HIGHLIGHT_MS = 1600;
const title = document.title;
const announcer = document.getElementById("announcer");
const NEWS = ".entry, [data-announce], .tray .roll, [data-step-of-creation]";
const TYPING = ".sheet main :is(textarea, input:not([type])):focus";

let values = new Map();
let known = new Set();
let lastOwnTap = 0;

hear("tapped", () => (lastOwnTap = Date.now()));

hear("drawing", () => {
  const byOthers = all("[data-value]").filter((element) => !isAhead(element));
  values = new Map(byOthers.map((element) => [element, element.dataset.value]));
  known = new Set(all(NEWS).map((element) => element.id));
});

hear("drawn", () => {
  const fresh = all(NEWS).filter((element) => !known.has(element.id));
  const changed = [...values.keys()].filter((element) => element.dataset.value !== values.get(element));
  const ours = queue.length || Date.now() - lastOwnTap < 500;
  if (!ours) changed.forEach(highlight);
  for (const element of fresh) {
    if (element.matches("[data-step-of-creation]")) turnPage(element);
    else if (element.matches(".roll")) unfold(element);
    else if (element.matches("[data-announce]")) highlight(element);
  }
  // A roll whose result has changed may have a new choice to make.
  changed.filter((element) => element.matches(".tray .roll")).forEach(unfold);
  // The tray may have grown over the box.
  if (fresh.some((element) => element.closest(".tray")))
    document.querySelector(TYPING)?.scrollIntoView({ block: "nearest" });
  announce(fresh.filter((element) => element.matches(".entry, [data-announce]")));
  showCount();
});

/** Someone else's roll does not unfold over a map, or over what is being typed. */
function unfold(roll) {
  const isBusy = all(`${TYPING}, .map-stage`).some((each) => each.checkVisibility());
  if (!(isBusy && roll.matches(".theirs"))) roll.open = true;
}

function highlight(element) {
  element.classList.add("changed");
  setTimeout(() => element.classList.remove("changed"), HIGHLIGHT_MS);
}

function turnPage(step) {
  scrollTo(0, 0);
  step.querySelector("h2").focus({ preventScroll: true });
}

function announce(elements) {
  const spoken = (element) =>
    (element.querySelector("[data-said]") ?? element.firstElementChild).textContent
      .trim()
      .replace(/([.?!]?)\s*\n\s*/g, (_, stop) => `${stop || "."} `);
  const said = elements.slice(-3).map(spoken);
  if (said.length) announcer.textContent = said.join(" ").replaceAll("→", "to");
}

addEventListener("keydown", ({ key }) => key === "Tab" && import(document.body.dataset.focus).catch(() => {}));

function showCount() {
  const count = document.querySelector("[data-waiting]")?.dataset.waiting;
  document.title = count ? `(${count}) ${title}` : title;
}
showCount();

// The tray folds away as soon as its owner turns to something else.
const fold = () => all(".tray .roll").forEach((roll) => (roll.open = false));
on("click", ".sheet main", fold);
on("input", ".sheet main", fold);
on("keyup", ".sheet main", (_, { key }) => key === "Tab" && fold());
hear("turned", fold);

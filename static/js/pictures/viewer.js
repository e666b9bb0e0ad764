// One picture, as large as the screen allows. The MC can show it to everyone from here.

import { parse, role } from "../page.js";
import { styled } from "./styles.js";
import { addressOf } from "./upload.js";

const dialog = parse(`<dialog class="viewer" aria-label="Picture" tabindex="-1">
  <div class="frame"></div>
  <div class="row">
    <button type="button" class="button primary" data-shows></button>
    <button type="button" class="button" data-zooms aria-pressed="false">Zoom in</button>
    <button type="button" class="button" data-closes>Close</button>
  </div>
</dialog>`);
const [frame, shows, zooms, closes] = dialog.querySelectorAll(".frame, button");
// `open` is in the dialog now, and `onShow` is what the MC is showing.
let open, onShow, openedFor, isTheMcs;
document.body.append(dialog);

export async function view(key, words = "", byTheMc = false) {
  await styled;
  [open, isTheMcs] = [key, byTheMc];
  const isSmall = Math.max(innerWidth, innerHeight) < 1000;
  const image = Object.assign(new Image(), { src: addressOf(key, isSmall ? "medium" : "large") });
  image.alt = words || "A picture";
  frame.replaceChildren(image);
  zoom(false);
  offer();
  if (!dialog.open) dialog.showModal();
  // Not on a button, which someone who was typing would press.
  dialog.focus();
}

/** `shownIn` is given if this device has yet to open it. */
export function follow(key, shownIn) {
  onShow = key;
  offer();
  if (shownIn && shownIn !== openedFor) {
    openedFor = shownIn;
    view(key, "", true);
  } else if (isTheMcs && open !== key) dialog.close();
}

function offer() {
  shows.hidden = role !== "mc";
  shows.textContent = open === onShow ? "Stop showing" : "Show everyone";
  shows.dataset.do = open === onShow ? "show-picture/" : `show-picture/?picture=${open}`;
}

function zoom(isIn) {
  zooms.setAttribute("aria-pressed", isIn);
  frame.classList.toggle("zoomed", isIn);
  frame.tabIndex = isIn ? 0 : -1;
  if (!isIn) return;
  frame.firstChild.src = addressOf(open, "large");
  frame.scrollTo((frame.scrollWidth - frame.clientWidth) / 2, (frame.scrollHeight - frame.clientHeight) / 2);
}

zooms.addEventListener("click", () => zoom(!frame.matches(".zoomed")));
frame.addEventListener("dblclick", () => zooms.click());
closes.addEventListener("click", () => dialog.close());
// The log says what came of it, and a refusal would be hidden behind this.
shows.addEventListener("click", () => dialog.close());

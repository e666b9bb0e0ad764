// What pictures need each time that the server is heard from.

import { all, role, seat, shelf } from "../page.js";
import { follow } from "./viewer.js";

const MOST_TRIES = 5;
const seen = shelf("localStorage", `shown:${seat}`);
const tries = new WeakMap();

export function attend() {
  followShowing();
  all('img[src*="pictures/"]').forEach(fetchIfDropped);
}

/** What the MC shows opens once on each device, and closes when the MC stops. */
function followShowing() {
  const { onShow, shownIn } = document.querySelector("[data-on-show]")?.dataset ?? {};
  const isNew = onShow && role === "player" && seen.get("") !== shownIn;
  if (isNew) seen.set("", shownIn);
  follow(onShow, isNew && shownIn);
}

/** A browser never asks again by itself. One that is gone is given up. */
function fetchIfDropped(image) {
  const tried = tries.get(image) ?? 0;
  if (!image.complete || image.naturalWidth || tried === MOST_TRIES) return;
  tries.set(image, tried + 1);
  image.setAttribute("src", image.getAttribute("src"));
}

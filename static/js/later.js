// Parts of a page that are fetched, and kept live, only while they are in view. A place for one has `data-later`,
// and perhaps `data-by`: the part of the address that says which person, say, it is about.

import { morph } from "./morph.js";
import { all, emit, hear, parse } from "./page.js";

export let opened = "";

function look() {
  const query = new URLSearchParams(location.search);
  const inView = all("[data-later]").filter(
    (place) => place.getClientRects().length && !place.closest("details:not([open])"),
  );
  // Nothing keeps up what has gone out of view, and offline it comes back as it was left.
  for (const place of all("[data-later]")) {
    if (place.firstElementChild?.id && !inView.includes(place)) place.dataset.stale = "";
  }
  for (const place of inView) {
    const about = query.get(place.dataset.by)?.match(/^[a-z]{1,20}(?:-\d{1,9})?$/);
    place.dataset.wants = [place.dataset.later, about].filter(Boolean).join(":");
    place.toggleAttribute("data-awaited", place.firstElementChild?.id !== place.dataset.wants);
  }
  const now = inView.map((place) => place.dataset.wants).join(" ");
  if (now === opened) return;
  opened = now;
  emit("opened");
}

/** What comes for a part that has been closed meanwhile is dropped. */
export function drawLater(html) {
  const fresh = parse(html);
  const old = document.getElementById(fresh.id);
  const place = all("[data-later]").find((each) => each.dataset.wants === fresh.id);
  if (old) morph(old, fresh);
  else place?.replaceChildren(fresh);
  place?.removeAttribute("data-awaited");
  place?.removeAttribute("data-stale");
}

hear("shown", look);
addEventListener("resize", look);
// One in a card that is folded comes when that is opened.
addEventListener("toggle", look, true);

// Strokes that are still being made: telling other pages of this one's, and keeping theirs.

import { signal } from "../line/live.js";
import { emit, hear } from "../page.js";
import { forgetLook, spotsOf, written } from "./ink.js";

export const EVERY_MS = 80;
// One that has not grown for this long has lost its page or its line.
const STALE_MS = 6000;
// As many as fit in a signal.
const MOST_SENT = 200;

const theirs = new Map();
const own = new Set();

export function sketchesOn(drawing) {
  for (const [key, sketch] of theirs) {
    const isDone = sketch.map === drawing.map && drawing.find(sketch);
    if (isDone || Date.now() - sketch.heardAt > STALE_MS) theirs.delete(key);
  }
  return [...theirs.values()].filter((sketch) => sketch.map === drawing.map);
}

/** Tells of this stroke until the function that it returns is called, with whether the stroke was given up. */
export function share(map, stroke) {
  const { key, shape, ink, size, secret } = stroke;
  let [sent, sentAt] = [0, 0];
  function tell(dropped = false) {
    // A pen that is held still says so now and then.
    if (sent === stroke.spots.length && !dropped && Date.now() - sentAt < STALE_MS / 3) return;
    const start = Math.min(sent, stroke.spots.length - 1);
    const spots = stroke.spots.slice(start, start + MOST_SENT);
    signal("map", { map, secret, start, dropped, sketch: { key, shape, ink, size, points: written(spots) } });
    [sent, sentAt] = [start + spots.length, Date.now()];
  }
  own.add(key);
  const timer = setInterval(tell, EVERY_MS);
  return (dropped) => {
    clearInterval(timer);
    if (dropped && sent) tell(true);
  };
}

let sweeping;
hear("signal", ({ map, secret, name, sketch, start, dropped }) => {
  if (!sketch || own.has(sketch.key)) return;
  const known = theirs.get(sketch.key) ?? { ...sketch, map, secret, name, heard: [] };
  spotsOf(sketch).forEach((spot, n) => (known.heard[start + n] = spot));
  Object.assign(known, { spots: known.heard.filter(Boolean), heardAt: Date.now() });
  forgetLook(known);
  if (dropped) theirs.delete(sketch.key);
  else theirs.set(sketch.key, known);
  emit("sketches");
  clearTimeout(sweeping);
  sweeping = setTimeout(emit, STALE_MS + 100, "sketches");
});

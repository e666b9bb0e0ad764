// Undoing what this seat did on a map: this page's strokes, erasures and moves of pins, and then its earlier strokes.

const steps = new Map();

/** `undo` returns whether there was anything left to undo. */
export function remember(map, undo) {
  if (!steps.has(map)) steps.set(map, []);
  steps.get(map).push(undo);
}

/** These have just been drawn or brought back, if they `stand`, and otherwise erased. */
export function rememberStrokes(drawing, strokes, stand) {
  remember(drawing.map, () => {
    const untouched = strokes.map(drawing.find).filter((stroke) => stroke && drawing.stands(stroke) === stand);
    if (untouched.length) drawing.flip(untouched);
    return untouched.length > 0;
  });
}

export function undo(drawing, seatKey) {
  const own = steps.get(drawing.map) ?? [];
  while (own.length) if (own.pop()()) return true;
  const earlier = drawing.confirmed.filter((stroke) => stroke.seat === seatKey).sort((a, b) => a.made - b.made);
  const last = drawing.unconfirmed.at(-1) ?? earlier.at(-1);
  if (last) drawing.flip([last]);
  return Boolean(last);
}

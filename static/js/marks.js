// Clocks, boxes and counters. A tap paints at once; the server's value returns when it has caught up.

import { version } from "./line/live.js";
import { queue, send } from "./line/outbox.js";
import { all, hear, labelOf, on } from "./page.js";
import { trackOf } from "./line/pending.js";

const TIMES = ["0:00", "3:00", "6:00", "9:00", "10:00", "11:00", "12:00"];
const FITS_A_FACE = 5;

// For each track with taps under way: the value to show, and the version that will hold them all.
const ahead = new Map();
export const isAhead = (element) => ahead.has(trackOf(element));

function paint(track, value) {
  const signed = "signed" in track.dataset && value > 0 ? `+${value}` : String(value).replace("-", "−");
  const isClock = track.classList.contains("clock");
  const readings = track.dataset.readings ? JSON.parse(track.dataset.readings) : TIMES;
  const reading = isClock ? readings[value] : signed;
  const onFace = isClock && reading.length > FITS_A_FACE ? `${value}/${track.dataset.most}` : reading;
  all("[data-segment]", track).forEach((segment, n) => {
    if (n < value) segment.setAttribute("class", "marked");
    else segment.removeAttribute("class");
  });
  all("[data-reading]", track).forEach((text) => (text.textContent = onFace));
  all("progress", track).forEach((bar) => bar.setAttribute("value", value));
  for (const meter of all("[role=meter]", track)) {
    meter.setAttribute("aria-valuenow", value);
    meter.setAttribute("aria-valuetext", reading);
  }
}

/** The server gives each caption its HTML for every value. */
function caption(id, value) {
  for (const element of all(`[data-caption-of="${id}"]`)) {
    element.innerHTML = JSON.parse(element.dataset.captions)[value] ?? "";
  }
}

function repaint() {
  for (const [id, hoped] of ahead) {
    const settled = version >= hoped.version && !queue.some((tap) => tap.track === id);
    for (const track of all("[data-track]").filter((each) => trackOf(each) === id)) {
      const value = settled ? Number(track.dataset.value) : hoped.value;
      paint(track, value);
      caption(id, value);
    }
    if (settled) ahead.delete(id);
  }
}

function tap(track, label, change) {
  const { holder, track: key, least = 0, most, value } = track.dataset;
  const args = change(ahead.get(trackOf(track))?.value ?? Number(value));
  const hoped = Math.max(least, Math.min(args.value, most));
  ahead.set(trackOf(track), { value: hoped, version: 0 });
  const about = { track: trackOf(track), hoped, label, step: args.sent.step };
  send(`mark/?${new URLSearchParams({ holder, track: key, ...args.sent })}`, "", about);
  repaint();
}

on("click", "[data-step]", (button) => {
  const step = Number(button.dataset.step);
  tap(button.closest("[data-track]"), labelOf(button), (now) => ({ value: now + step, sent: { step } }));
});

on("click", "[data-to]", (wedge) => {
  const to = (now) => Number(wedge.dataset.to) - (now === Number(wedge.dataset.to));
  const label = labelOf(wedge.closest("[role=meter]"));
  tap(wedge.closest("[data-track]"), label, (now) => ({ value: to(now), sent: { to: to(now) } }));
});

hear("done", (done) => {
  if (ahead.has(done.tap.track)) ahead.get(done.tap.track).version = done.version;
  repaint();
});
hear("refused", repaint);
hear("drawn", repaint);

for (const unsent of queue.filter((each) => each.track)) ahead.set(unsent.track, { value: unsent.hoped, version: 0 });
repaint();

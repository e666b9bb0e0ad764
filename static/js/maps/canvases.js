// Painting a map. The lower canvas holds what is confirmed, and only gains each new stroke. The upper one holds the few
// that are being made or sent, and is painted afresh for each frame.

import { boxOf, labelFont, overlap, paint, spotsOf, token } from "./ink.js";

// A map that takes longer than this is moved as an image, and painted again once it rests.
const QUICK_MS = 12;
const REST_MS = 140;

export class Canvases {
  took = 0;

  /** `confirmed` and `passing` each give a list of strokes. */
  constructor(frame, lens, confirmed, passing) {
    Object.assign(this, { frame, lens, confirmed, passing });
    [this.lower, this.upper] = [0, 1].map(() => frame.appendChild(document.createElement("canvas")));
  }

  moved() {
    clearTimeout(this.resting);
    this.paintUpper();
    if (this.framing === this.paintedFor) return void (this.lower.style.transform = "");
    if (this.took < QUICK_MS || !this.paintedAt) return this.paintLower();
    const [now, then] = [this.lens.view, this.paintedAt];
    const grown = now.scale / then.scale;
    this.lower.style.transform = `translate(${now.x - then.x * grown}px, ${now.y - then.y * grown}px) scale(${grown})`;
    this.resting = setTimeout(() => this.paintLower(), REST_MS);
  }

  /** Paint the upper canvas before the next frame, and the lower one too if `whole`. */
  soon(whole = false) {
    this.wantsWhole ||= whole;
    this.asked ??= requestAnimationFrame(() => {
      if (this.wantsWhole) this.paintLower();
      this.asked = this.wantsWhole = null;
      this.paintUpper();
    });
  }

  add(stroke) {
    if (this.paintedAt) paint(this.lower.getContext("2d"), stroke, this.paintedAt.scale);
    this.soon();
  }

  paintLower() {
    const [started, context, { box }] = [performance.now(), this.cleared(this.lower), this.lens];
    const strokes = this.confirmed().filter((stroke) => overlap(boxOf(stroke), box));
    for (const stroke of strokes) paint(context, stroke, this.lens.scale);
    this.lower.style.transform = "";
    [this.paintedAt, this.paintedFor] = [this.lens.view, this.framing];
    // A browser may only note the strokes now, and take its time over them later.
    this.took = Math.max(performance.now() - started, strokes.length / 25);
  }

  paintUpper() {
    const [context, strokes] = [this.cleared(this.upper), this.passing()];
    for (const stroke of strokes) paint(context, stroke, this.lens.scale);
    for (const stroke of strokes) if (stroke.name) this.sign(context, stroke);
  }

  /** Whose pen that is. */
  sign(context, stroke) {
    const [x, y] = this.lens.pixelsOf(spotsOf(stroke).at(-1));
    context.save();
    context.setTransform(this.density, 0, 0, this.density, 0, 0);
    Object.assign(context, { font: labelFont(15), fillStyle: token("ink-black"), textBaseline: "middle" });
    context.fillRect(x + 8, y + 6, context.measureText(stroke.name).width + 10, 20);
    context.fillStyle = token("ink-white");
    context.fillText(stroke.name, x + 13, y + 16);
    context.restore();
  }

  get framing() {
    return [...this.lens.box, this.lens.scale, this.density].join();
  }

  get density() {
    return Math.min(devicePixelRatio, 2);
  }

  cleared(canvas) {
    const [width, height] = [this.frame.clientWidth, this.frame.clientHeight].map((n) => Math.round(n * this.density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    const [scale, x, y] = Object.values(this.lens.view).map((n) => n * this.density);
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.setTransform(scale, 0, 0, scale, x, y);
    return context;
  }
}

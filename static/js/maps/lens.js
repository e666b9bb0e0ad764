// Which part of a map is in view. Panzoom keeps the pan and the scale, on an element of no size at the map's origin.

import Panzoom from "../../vendor/panzoom/panzoom.min.js";
import { REACH } from "./ink.js";

// Pixels to one of the map's units.
const [LEAST_SCALE, MOST_SCALE] = [0.003, 1];
const WHEEL_PIXELS = 400;

export class Lens {
  /** `moved` is called once a frame while the view changes. */
  constructor(frame, moved) {
    this.frame = frame;
    const origin = frame.appendChild(document.createElement("i"));
    const options = { minScale: LEAST_SCALE, maxScale: MOST_SCALE, origin: "0 0", cursor: "", noBind: true };
    this.panzoom = Panzoom(origin, { ...options, setTransform: moved });
    // Panzoom goes to its starting point in a timeout of its own.
    this.ready = new Promise((resolve) => setTimeout(resolve));
  }

  get scale() {
    return this.panzoom.getScale();
  }

  /** The scale, and the pixels from the frame's corner to the map's origin. */
  get view() {
    const { x, y } = this.panzoom.getPan();
    return { scale: this.scale, x: x * this.scale, y: y * this.scale };
  }

  /** The left, top, right and bottom of what is in view. */
  get box() {
    const { x, y } = this.panzoom.getPan();
    return [-x, -y, this.frame.clientWidth / this.scale - x, this.frame.clientHeight / this.scale - y];
  }

  get middle() {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    return { clientX: left + width / 2, clientY: top + height / 2 };
  }

  spotAt({ clientX, clientY }) {
    const [{ left, top }, { x, y }] = [this.frame.getBoundingClientRect(), this.panzoom.getPan()];
    return [(clientX - left) / this.scale - x, (clientY - top) / this.scale - y];
  }

  pixelsOf([x, y]) {
    const { view } = this;
    return [view.x + x * view.scale, view.y + y * view.scale];
  }

  show([left, top, right, bottom]) {
    this.panzoom.zoom(Math.min(this.frame.clientWidth / (right - left), this.frame.clientHeight / (bottom - top)));
    this.centre([(left + right) / 2, (top + bottom) / 2]);
  }

  centre(spot) {
    const [x, y] = spot.map((each) => Math.max(-REACH, Math.min(each, REACH)));
    this.panzoom.pan(this.frame.clientWidth / this.scale / 2 - x, this.frame.clientHeight / this.scale / 2 - y);
  }

  slide(across, down) {
    const [left, top, right, bottom] = this.box;
    this.centre([(left + right) / 2 - across / this.scale, (top + bottom) / 2 - down / this.scale]);
  }

  zoom(factor, point = this.middle) {
    this.panzoom.zoomToPoint(this.scale * factor, point);
  }

  /** By how far it turned, since a trackpad sends many small turns. A pinch there comes with Ctrl. */
  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    this.zoom(Math.exp(-Math.max(-120, Math.min(pixels, 120)) / WHEEL_PIXELS), event);
  }
}

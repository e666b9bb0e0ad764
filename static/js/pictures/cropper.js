// Choosing the square of a picture that becomes a face: drag it, and zoom by slider, wheel or pinch. Keys work too.

import { parse } from "../page.js";
import { addressOf, shapeOf } from "./upload.js";

const MOST_ZOOM = 8;
const KEY_STEP = 0.05;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HTML = `<div class="stack cropper">
  <div class="stage" tabindex="0" role="application" aria-label="Crop. The arrow keys move it.">
    <div><img alt="" draggable="false"></div>
  </div>
  <label>Zoom <input type="range" min="1" max="${MOST_ZOOM}" step="0.05" value="1"></label>
  <small>Drag the picture until the face fills the ring.</small>
</div>`;

const within = (value, least, most) => Math.min(Math.max(value, least), most);

export class Cropper {
  root = parse(HTML);
  pointers = new Map();
  zoom = 1;

  constructor(key) {
    [this.stage, this.image, this.slider] = this.root.querySelectorAll(".stage, img, input");
    // Lengths are in shorter sides of the picture.
    const shape = shapeOf(key);
    [this.width, this.height] = shape.map((side) => side / Math.min(...shape));
    // In a tall picture, a face is nearer the top.
    [this.x, this.y] = [this.width / 2, 0.5 + (this.height - 1) / 4];
    this.image.src = addressOf(key, "medium");
    this.listen();
    this.move(0, 0);
  }

  /** As the server takes it. */
  get square() {
    const side = 1 / this.zoom;
    const corner = (middle, length) => within((middle - side / 2) / length, 0, 1);
    return { left: corner(this.x, this.width), top: corner(this.y, this.height), side };
  }

  listen() {
    const { stage, slider, pointers } = this;
    slider.addEventListener("input", () => this.move(0, 0, Number(slider.value)));
    stage.addEventListener("pointerdown", (event) => {
      stage.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    });
    stage.addEventListener("pointermove", (event) => this.drag(event));
    for (const end of ["pointerup", "pointercancel"])
      stage.addEventListener(end, (event) => pointers.delete(event.pointerId));
    stage.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.move(0, 0, this.zoom * (event.deltaY < 0 ? 1.1 : 1 / 1.1));
    });
    stage.addEventListener("keydown", (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      this.move(...ARROWS[event.key].map((step) => step * KEY_STEP));
    });
  }

  drag({ pointerId, clientX: x, clientY: y }) {
    const was = this.pointers.get(pointerId);
    if (!was) return;
    const other = [...this.pointers.values()].find((each) => each !== was);
    const apart = (from) => Math.hypot(from.x - other.x, from.y - other.y) || 1;
    const pixels = this.image.parentElement.clientWidth * this.pointers.size;
    this.pointers.set(pointerId, { x, y });
    this.move((was.x - x) / pixels, (was.y - y) / pixels, this.zoom * (other ? apart({ x, y }) / apart(was) : 1));
  }

  /** By shares of the ring's width. */
  move(right, down, zoom = this.zoom) {
    this.slider.value = this.zoom = within(zoom, 1, MOST_ZOOM);
    const side = 1 / this.zoom;
    this.x = within(this.x + right * side, side / 2, this.width - side / 2);
    this.y = within(this.y + down * side, side / 2, this.height - side / 2);
    const percent = (length) => `${(100 * length) / side}%`;
    Object.assign(this.image.style, {
      width: percent(this.width),
      height: percent(this.height),
      left: percent(side / 2 - this.x),
      top: percent(side / 2 - this.y),
    });
  }
}

// The map that is open: its drawing, its view, and all that is placed on it.

import { shapeOf } from "../pictures/upload.js";
import { all, role } from "../page.js";
import { loadedAt } from "../world/world.js";
import { Canvases } from "./canvases.js";
import { drawingOf } from "./drawing.js";
import { around, boxOf } from "./ink.js";
import { Lens } from "./lens.js";
import { placePins, spotOfPin } from "./pins.js";
import { sketchesOn } from "./sketches.js";

// As in rules/engine/running/maps.py.
const [WIDTH, HEIGHT] = [12000, 8000];
// Room for a pin's name.
const PIN_MARGIN = 500;

// By map: the part that was last in view, unless that was all of it, and the last call that was followed.
const views = new Map();
const followed = new Map();

export class Board {
  // The stroke that this page is making, and those that its eraser has met.
  making = null;
  erasing = new Set();

  /** `resized` is called once it has a size, and whenever that changes. */
  constructor(frame, resized) {
    this.frame = frame;
    this.stage = frame.parentElement;
    this.map = this.facts.map;
    this.drawing = drawingOf(this.map);
    frame.replaceChildren();
    this.lens = new Lens(frame, () => this.moved());
    const kept = (strokes) => (this.erasing.size ? strokes.filter(({ key }) => !this.erasing.has(key)) : strokes);
    const passing = () => [...kept(this.drawing.unconfirmed), ...sketchesOn(this.drawing), this.making].filter(Boolean);
    this.canvases = new Canvases(frame, this.lens, () => kept(this.drawing.confirmed), passing);
    this.resizes = new ResizeObserver(() => this.lens.ready.then(() => this.fit()).then(resized));
    this.resizes.observe(frame);
  }

  close() {
    this.resizes.disconnect();
  }

  /** What the server says of the map. */
  get facts() {
    return this.stage.dataset;
  }

  get isInView() {
    return this.frame.clientWidth > 0 && this.frame.clientHeight > 0;
  }

  get mayDraw() {
    return "mayDraw" in this.facts;
  }

  get pictureBox() {
    const [width, height] = this.facts.background ? shapeOf(this.facts.background) : [];
    // A very tall one is narrower, to stay within reach.
    const scale = Math.min(WIDTH / width, (WIDTH * 4) / height);
    return width && [0, 0, width * scale, height * scale];
  }

  /** The sheet, with these strokes and the pins at these spots. */
  boxAround(strokes, spots) {
    const pins = spots.map(([x, y]) => [x - PIN_MARGIN, y - PIN_MARGIN, x + PIN_MARGIN, y + PIN_MARGIN]);
    // Shading may run off the edge, as a sea does.
    const boxes = strokes.filter((each) => each.shape !== "area").map(boxOf);
    return around([this.pictureBox || [0, 0, WIDTH, HEIGHT], ...boxes, ...pins]);
  }

  /** Whoever has panned, zoomed or drawn keeps their view from then on. */
  holdView() {
    views.set(this.map, this.lens.box);
  }

  showAll() {
    views.delete(this.map);
    this.look();
  }

  /** A roll or a keyboard that takes some of the height must not move the map under a pen. */
  fit() {
    if (this.isPlaced && this.frame.clientWidth === this.width && views.get(this.map)) this.moved();
    else this.look();
    this.width = this.frame.clientWidth;
  }

  look() {
    if (!this.isInView || !this.frame.isConnected) return;
    const called = Number(this.facts.called);
    if (called > (followed.get(this.map) ?? (role === "screen" ? 0 : loadedAt))) {
      followed.set(this.map, called);
      views.set(this.map, this.facts.shownPart && this.facts.shownPart.split(" ").map(Number));
    }
    const whole = () => this.boxAround(this.drawing.standing, all(".pin", this.stage).map(spotOfPin));
    this.lens.show(views.get(this.map) || whole());
    this.isPlaced = true;
  }

  /** After the server has drawn its part again, which wipes what scripts have set. */
  redrawn() {
    const { background, called } = this.facts;
    if (this.isPlaced && `${background} ${called}` !== this.lookedAt) this.look();
    this.lookedAt = `${background} ${called}`;
    this.place();
  }

  moved() {
    if (!this.isPlaced || !this.isInView) return;
    this.canvases.moved();
    this.place();
  }

  place() {
    if (!this.isPlaced) return;
    const picture = this.stage.querySelector(".map-picture");
    if (picture) {
      const [{ x, y, scale }, [, , width, height]] = [this.lens.view, this.pictureBox];
      const pixels = { left: x, top: y, width: width * scale, height: height * scale };
      for (const [name, value] of Object.entries(pixels)) picture.style[name] = `${value}px`;
    }
    placePins(this);
    for (const each of all("[data-spot]", this.frame)) this.put(each, each.dataset.spot.split(" ").map(Number));
    this.stage.dataset.placed = "";
  }

  put(element, spot) {
    const [x, y] = this.lens.pixelsOf(spot);
    element.style.translate = `${x}px ${y}px`;
  }
}

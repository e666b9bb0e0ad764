// One stroke: how it is written down, what it looks like, and what it touches. world/maps/shapes.py checks the same form.

import { getStroke } from "../../vendor/perfect-freehand/perfect-freehand.min.js";

export const REACH = 60000;
const SHADE = 0.42;
// Points further apart than the line is wide would have their corners cut.
const MOST_STEPS = 6;

export const within = (coordinate) => Math.round(Math.max(-REACH, Math.min(coordinate, REACH)));

export const token = (name) => (tokens[name] ??= getComputedStyle(document.body).getPropertyValue(`--${name}`).trim());
const tokens = {};

/** The first point, and then how far each is from the one before. */
export const written = (spots) =>
  spots.map(([x, y], n) => (n ? `${x - spots[n - 1][0]} ${y - spots[n - 1][1]}` : `${x} ${y}`)).join(" ");

export function spotsOf(stroke) {
  if (stroke.spots) return stroke.spots;
  const [numbers, spots] = [stroke.points.split(" "), []];
  for (let n = 0, x = 0, y = 0; n < numbers.length; n += 2) {
    const pressure = (Number(stroke.pressures?.[n / 2] ?? 4) + 1) / 10;
    spots.push([(x += Number(numbers[n])), (y += Number(numbers[n + 1])), pressure]);
  }
  return (stroke.spots = spots);
}

/** For a stroke that is still growing. */
export const forgetLook = (stroke) => (stroke.box = stroke.path = null);

const ruler = document.createElement("canvas").getContext("2d");
// Browsers round or refuse fonts of extreme sizes, so every label is set at this one and scaled.
const TYPE_SIZE = 40;
// A label from a laptop is enlarged for a phone that shows the whole map.
const [READABLE_PX, MOST_ENLARGED] = [14, 1.6];
export const labelFont = (size = TYPE_SIZE) => `600 ${size}px ${token("display")}`;

/** Left, top, right and bottom. */
export function boxOf(stroke) {
  if (stroke.box) return stroke.box;
  let [across, down] = [stroke.size, stroke.size];
  if (stroke.shape === "label") {
    ruler.font = labelFont();
    [across, down] = [(ruler.measureText(stroke.text).width / TYPE_SIZE + 0.3) * (stroke.size / 2), stroke.size * 0.6];
  }
  const [left, top, right, bottom] = around(spotsOf(stroke).map(([x, y]) => [x, y, x, y]));
  return (stroke.box = [left - across, top - down, right + across, bottom + down]);
}

export function around(boxes) {
  const whole = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    for (const side of [0, 1]) whole[side] = Math.min(whole[side], box[side]);
    for (const side of [2, 3]) whole[side] = Math.max(whole[side], box[side]);
  }
  return whole;
}

export const overlap = (a, b) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

function filledIn(spots, size) {
  return spots.flatMap((to, n) => {
    const from = spots[n - 1] ?? to;
    const steps = Math.min(Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / size / 3) || 1, MOST_STEPS);
    return Array.from({ length: steps }, (_, step) =>
      to.map((end, i) => from[i] + ((end - from[i]) * (step + 1)) / steps),
    );
  });
}

function curveThrough(spots, closed) {
  const path = new Path2D();
  path.moveTo(spots[0][0], spots[0][1]);
  spots.forEach(([x, y], n) => {
    const next = spots[n + 1] ?? [x, y];
    path.quadraticCurveTo(x, y, (x + next[0]) / 2, (y + next[1]) / 2);
  });
  if (closed) path.closePath();
  return path;
}

// A line of even width is several times quicker to paint along its middle.
const isOutlined = (stroke) =>
  stroke.shape === "line" && (spotsOf(stroke).length === 1 || (Boolean(stroke.pressures) && !stroke.secret));

function pathOf(stroke) {
  if (stroke.path) return stroke.path;
  const spots = filledIn(spotsOf(stroke), stroke.size);
  const pen = { size: stroke.size, thinning: stroke.pressures ? 0.6 : 0, streamline: 0.25, simulatePressure: false };
  const outline = isOutlined(stroke) ? getStroke(spots, { ...pen, last: true }) : spots;
  return (stroke.path = curveThrough(outline.length ? outline : spots, stroke.shape === "area"));
}

/** `context` is in the map's units, and `scale` is pixels to each. What only the MC sees is violet and dashed. */
export function paint(context, stroke, scale) {
  context.fillStyle = context.strokeStyle = token(stroke.secret ? "ink-secret" : `ink-${stroke.ink}`);
  if (isOutlined(stroke)) return context.fill(pathOf(stroke));
  context.save();
  context.lineCap = context.lineJoin = "round";
  if (stroke.shape === "label") paintLabel(context, stroke, scale);
  else {
    context.lineWidth = stroke.size;
    // A dash for every unit of a long line would take seconds.
    const dash = Math.max(stroke.size * 2.2, 12);
    if (stroke.secret) context.setLineDash([dash, dash]);
    context.stroke(pathOf(stroke));
    context.globalAlpha = SHADE;
    if (stroke.shape === "area") context.fill(pathOf(stroke));
  }
  context.restore();
}

function paintLabel(context, stroke, scale) {
  const [x, y] = spotsOf(stroke)[0];
  const size = Math.min(Math.max(stroke.size, READABLE_PX / scale), stroke.size * MOST_ENLARGED);
  context.translate(x, y);
  context.scale(size / TYPE_SIZE, size / TYPE_SIZE);
  Object.assign(context, { font: labelFont(), textAlign: "center", textBaseline: "middle", lineWidth: 2 });
  if (stroke.secret) {
    const width = context.measureText(stroke.text).width + 10;
    context.setLineDash([5, 5]);
    context.strokeRect(-width / 2, -TYPE_SIZE * 0.58, width, TYPE_SIZE * 1.1);
    context.setLineDash([]);
  }
  // A rim keeps it readable on a photograph.
  context.strokeStyle = token(stroke.ink === "white" && !stroke.secret ? "ink-black" : "paper");
  context.lineWidth = 6;
  context.globalAlpha = 0.7;
  context.strokeText(stroke.text, 0, 0);
  context.globalAlpha = 1;
  context.fillText(stroke.text, 0, 0);
}

/** Does an eraser of this radius meet it? An area goes by its edge, so that what is on it can be erased alone. */
export function touches(stroke, [x, y], radius) {
  if (!overlap(boxOf(stroke), [x - radius, y - radius, x + radius, y + radius])) return false;
  if (stroke.shape === "label") return true;
  const spots = spotsOf(stroke);
  const before = (n) => spots[n - 1] ?? spots.at(stroke.shape === "area" ? -1 : 0);
  return spots.some((spot, n) => distance([x, y], before(n), spot) <= radius + stroke.size / 2);
}

/** From a point to the straight line between two others. */
function distance([x, y], [fromX, fromY], [toX, toY]) {
  const [across, down] = [toX - fromX, toY - fromY];
  const along = ((x - fromX) * across + (y - fromY) * down) / (across ** 2 + down ** 2 || 1);
  const share = Math.max(0, Math.min(along, 1));
  return Math.hypot(fromX + share * across - x, fromY + share * down - y);
}

// A map as an image file. Its pins come from the server, which knows what the players see of each.

import { addressOf } from "../pictures/upload.js";
import { parse, seat } from "../page.js";
import { labelFont, paint, token } from "./ink.js";

const LONGEST_PX = 2400;
const [FACE_PX, NAME_PX, RIM_PX] = [96, 34, 6];
// The side of an emblem's own drawing.
const EMBLEM = 512;

export async function download(board, secrets) {
  const { name, pins } = await (await fetch(`${seat}maps/${board.map}/pins/?secrets=${Number(secrets)}`)).json();
  const strokes = board.drawing.standing.filter((stroke) => secrets || !stroke.secret);
  const [left, top, right, bottom] = board.boxAround(
    strokes,
    pins.map(({ x, y }) => [x, y]),
  );
  const scale = LONGEST_PX / Math.max(right - left, bottom - top);
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: Math.ceil((right - left) * scale), height: Math.ceil((bottom - top) * scale) });
  const context = canvas.getContext("2d");
  const drawing = canvas.cloneNode().getContext("2d");
  context.fillStyle = token("paper");
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (const each of [context, drawing]) each.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  if (board.pictureBox)
    context.drawImage(await loaded(addressOf(board.facts.background, "large")), ...board.pictureBox);
  for (const stroke of strokes) paint(drawing, stroke, scale);
  context.save();
  context.resetTransform();
  // The same rim as on the screen.
  if (board.pictureBox) Object.assign(context, { shadowColor: token("ink-white"), shadowBlur: RIM_PX });
  context.drawImage(drawing.canvas, 0, 0);
  context.restore();
  const faces = await Promise.all(pins.map((pin) => (pin.portrait ? loaded(seat + pin.portrait) : emblem(pin.emblem))));
  pins.forEach((pin, n) => {
    context.setTransform(1, 0, 0, 1, (pin.x - left) * scale, (pin.y - top) * scale);
    paintPin(context, pin, faces[n]);
  });
  const href = URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve)));
  Object.assign(document.createElement("a"), {
    href,
    download: `${name}${secrets ? ", with secrets" : ""}.png`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

async function loaded(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

async function emblem(address) {
  const paths = parse(await (await fetch(address)).text()).querySelectorAll("path");
  return [...paths].map((path) => new Path2D(path.getAttribute("d")));
}

/** Those of today's theme. */
function coloursOf(pin) {
  const probe = document.body.appendChild(Object.assign(document.createElement("i"), { className: pin.colour }));
  const style = getComputedStyle(probe);
  const names = [pin.dead ? "edge" : "own", "card", "text", "secret"];
  const colours = names.map((name) => style.getPropertyValue(`--${name}`).trim());
  probe.remove();
  return colours;
}

function paintPin(context, pin, face) {
  const [own, behind, text, secret] = coloursOf(pin);
  const disc = new Path2D();
  disc.arc(0, 0, FACE_PX / 2, 0, 2 * Math.PI);
  context.fillStyle = behind;
  context.fill(disc);
  context.save();
  context.clip(disc);
  if (pin.portrait) context.drawImage(face, -FACE_PX / 2, -FACE_PX / 2, FACE_PX, FACE_PX);
  else {
    const scale = (FACE_PX * 0.68) / EMBLEM;
    context.transform(scale, 0, 0, scale, (-EMBLEM * scale) / 2, (-EMBLEM * scale) / 2);
    context.fillStyle = own;
    for (const path of face) context.fill(path);
  }
  context.restore();
  Object.assign(context, { strokeStyle: pin.secret ? secret : own, lineWidth: 4 });
  context.setLineDash(pin.secret ? [8, 6] : []);
  context.stroke(disc);

  const words = [pin.name.toUpperCase(), pin.countdown].filter(Boolean).join(" · ");
  Object.assign(context, { font: labelFont(NAME_PX), textAlign: "center", textBaseline: "middle", fillStyle: behind });
  const width = context.measureText(words).width + NAME_PX * 0.8;
  context.fillRect(-width / 2, FACE_PX / 2, width, NAME_PX * 1.3);
  context.fillStyle = pin.secret ? secret : text;
  context.fillText(words, 0, FACE_PX / 2 + NAME_PX * 0.68);
}

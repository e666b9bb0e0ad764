// Switches and wound slots show what their waiting taps will make of them, and can be switched back meanwhile.

import { all } from "../page.js";

// These arguments say what a switch is set to. The others say which switch it is.
const SETTINGS = ["on", "taken", "visibility", "to", "step", "slot", "anyway"];

// How the server drew each button that now shows something else.
const asDrawn = new Map();

export const isSwitch = (button) => button.hasAttribute("aria-pressed");

function read(target) {
  const [action, query] = target.split("?");
  const args = new URLSearchParams(query);
  const subject = action + [...args].filter(([name]) => !SETTINGS.includes(name));
  return { action, args, subject };
}

/** Whether the button is pressed once `wanted` is done. Its own `args` become those of its next tap. */
function follow(args, wanted) {
  if (args.has("visibility")) return args.get("visibility") === wanted.get("visibility");
  if (args.has("slot")) {
    const count = Number(wanted.get("to"));
    const pressed = Number(args.get("slot")) < count;
    const step = pressed ? -1 : 1;
    args.set("to", count + step);
    args.set("step", step);
    return pressed;
  }
  const name = args.has("taken") ? "taken" : "on";
  const pressed = wanted.get(name) === "1";
  args.set(name, pressed ? 0 : 1);
  return pressed;
}

function set(button, pressed, target) {
  button.setAttribute("aria-pressed", pressed);
  button.dataset.do = target;
}

export function unpaintSwitches() {
  for (const [button, was] of asDrawn) set(button, ...was);
  asDrawn.clear();
}

/** Returns the buttons that these taps speak for. */
export function paintSwitches(taps) {
  unpaintSwitches();
  const newest = new Map(taps.map((tap) => read(tap.target)).map(({ subject, args }) => [subject, args]));
  for (const button of all("[aria-pressed][data-do]")) {
    const { action, args, subject } = read(button.dataset.do);
    if (!newest.has(subject)) continue;
    asDrawn.set(button, [button.getAttribute("aria-pressed"), button.dataset.do]);
    const pressed = follow(args, newest.get(subject));
    set(button, pressed, `${action}?${args}`);
  }
  return [...asDrawn.keys()];
}

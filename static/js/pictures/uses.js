// What a picture is for, by where it was asked for, dropped or pasted: a portrait, the cover, a page or the log.

import { closeDialog } from "../forms/dialog.js";
import { send } from "../line/outbox.js";
import { problemFrom, toast } from "../line/toasts.js";
import { announceInput, parse, role } from "../page.js";
import { Cropper } from "./cropper.js";
import { Studio } from "./studio.js";
import { styled } from "./styles.js";
import { addressOf, crop, upload } from "./upload.js";

export { attend } from "./attending.js";
export { view } from "./viewer.js";

// As in campaign/pictures/holders.py.
const MOST_AT_ONCE = 10;
const PLACES = "[data-portrait-of], [data-cover], .text-editor";
const SHOW = "Show everyone";

export async function choose(button) {
  await styled;
  use(button.closest(PLACES), null, button.dataset.picture);
}

export async function receive(target, files, how) {
  await styled;
  const dialog = document.querySelector("#dialog[open]");
  const card = (dialog ?? target.closest?.(".drawer"))?.querySelector("[data-portrait-of]");
  const place = target.closest?.(PLACES) ?? card;
  const hasItsOwn = [...document.querySelectorAll("[data-own-pictures]")].some((each) => each.offsetParent);
  if (Studio.current) Studio.current.take?.(files);
  else if (files.length > MOST_AT_ONCE) refuse(`Send at most ${MOST_AT_ONCE} pictures at a time.`);
  else if (place) use(place, files);
  else if (dialog || !document.getElementById("say")) refuse("A picture can go on a face, in a page or in the log.");
  else if (!(hasItsOwn && how === "paste" && target === document.body)) use(null, files);
}

const refuse = (cause) => toast(problemFrom("", cause));

function use(place, files, source) {
  if (!place) forTheLog(files);
  else if (place.dataset.portraitOf) forAPortrait(place.dataset.portraitOf, files, source);
  else if (place.matches("[data-cover]")) forTheCover(files);
  else forAPage(place.querySelector("textarea"), files);
}

/** One after another, so that the first is not kept waiting by the rest. Those that are refused are left out. */
async function uploadAll(files, place, signal) {
  const keys = [];
  for (const file of files.slice(0, MOST_AT_ONCE)) keys.push(await upload(file, place?.(), signal));
  return keys.filter(Boolean);
}

async function chosenFor(title, options) {
  const studio = new Studio(title);
  const files = await studio.choose(options);
  studio.close();
  return files;
}

async function forTheCover(files) {
  const key = await upload((files ?? (await chosenFor("The campaign's cover")))[0]);
  if (key) send(`set-cover/?picture=${key}`, "", { label: "The cover" });
}

async function forAPortrait(who, files, source) {
  const studio = new Studio("Portrait");
  for (; !source && !studio.signal.aborted; files = null) {
    source = await upload((files ?? (await studio.choose()))[0], studio.progress, studio.signal);
  }
  if (!source) return;
  const cropper = new Cropper(source);
  await studio.ask(cropper.root, ["Use this portrait"]);
  studio.close();
  // A colour or pronouns may have been changed in the dialog beneath.
  const beneath = document.querySelector("#dialog[open]:has([data-portrait-of]) form");
  if (beneath) {
    beneath.requestSubmit();
    closeDialog();
  }
  const key = await crop(source, cropper.square);
  if (key) send(`set-portrait/?${new URLSearchParams({ who, picture: key })}`, "", { label: "The portrait" });
}

const written = (keys) => keys.map((key) => `![](picture:${key})`).join("\n");

async function forAPage(field, files) {
  const { place } = field.closest(".shared-text").dataset;
  const keys = await uploadAll(files ?? (await chosenFor("Add a picture", { several: true })));
  if (!keys.length) return;
  // The editor may have been closed meanwhile.
  const host = document.getElementById(`text-${place}`);
  if (!host) return refuse("The picture arrived after its page was closed. Open the page, and add it again.");
  if (!field.isConnected || !field.offsetParent) host.querySelector("[data-edit]").click();
  const box = host.querySelector("textarea");
  const at = box.selectionEnd;
  const opening = at && box.value[at - 1] !== "\n" ? "\n" : "";
  box.setRangeText(`${opening}${written(keys)}\n`, at, at, "end");
  announceInput(box);
  box.focus();
}

/** Its voice and thread are those of the moment when it was chosen. Nothing is said before Send is pressed. */
async function forTheLog(files) {
  const body = new URLSearchParams(new FormData(document.getElementById("say")));
  const thread = body.has("to") ? document.querySelector("#say-thread small").textContent : "";
  const studio = new Studio("Send a picture");
  let answer, sending, form;
  for (; !answer && !studio.signal.aborted; files = null) {
    sending = uploadAll(files ?? (await studio.choose({ several: true })), () => studio.progress, studio.signal);
    form = captionForm(thread, sending, form?.querySelector("input").value);
    const allRefused = sending.then((keys) => (keys.length ? new Promise(() => {}) : null));
    answer = await Promise.race([studio.ask(form, role === "mc" && !thread ? ["Send", SHOW] : ["Send"]), allRefused]);
  }
  if (!answer) return;
  studio.close();
  const keys = await sending;
  if (!keys.length) return;
  // The picture comes first, so that no words are taken for a command.
  body.set("line", `${written(keys)}\n${form.querySelector("input").value}`.trim());
  send("say/", body.toString(), { label: "A picture" });
  if (answer === SHOW) send(`show-picture/?picture=${keys[0]}`, "", { label: SHOW });
}

function captionForm(thread, sending, words = "") {
  const form = parse(`<div class="stack"><div class="previews"></div>
    <div class="field"><label for="caption">Words to go with it</label><input id="caption" autocomplete="off"></div>
    <small></small></div>`);
  form.querySelector("input").value = words;
  Object.assign(form.lastElementChild, {
    textContent: thread || "Everyone sees it in the log.",
    className: thread && "secret",
  });
  const preview = (key) => Object.assign(new Image(), { src: addressOf(key, "small"), alt: "The picture to send" });
  sending.then((keys) => form.firstElementChild.append(...keys.map(preview)));
  return form;
}

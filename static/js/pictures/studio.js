// The dialog in which a picture is chosen, and then cropped or given its words. Each use makes its own.

import { emit, parse } from "../page.js";
import { ACCEPTED } from "./upload.js";

const HTML = `<dialog class="studio" aria-labelledby="heading-of-studio">
  <form method="dialog">
    <div class="dialog-body">
      <div class="line">
        <h2 id="heading-of-studio" tabindex="-1"></h2>
        <button type="button" class="button square quiet" aria-label="Cancel">✕</button>
      </div>
      <div class="stack progress"></div>
      <div class="stack step"></div>
    </div>
    <div class="dialog-foot" hidden></div>
  </form>
</dialog>`;
const CHOOSER = `<div class="stack chooser-of-files">
  <label class="button primary">Choose a picture<input class="unseen" type="file" accept="${ACCEPTED}"></label>
  <label class="button for-fingers">Take a photo<input class="unseen" type="file" accept="image/*" capture="environment"></label>
  <p class="for-mice">Or drop one here, or paste it.</p>
  <small>JPEG, PNG, WebP, GIF or HEIC</small>
</div>`;

export class Studio {
  static current = null;
  dialog = parse(HTML);
  stopping = new AbortController();
  // Takes the files that are chosen, dropped or pasted now, if any are wanted.
  take = null;

  constructor(title) {
    const { dialog } = this;
    [this.progress, this.step, this.foot] = dialog.querySelectorAll(".progress, .step, .dialog-foot");
    dialog.querySelector("h2").textContent = title;
    dialog.querySelector("button").addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => {
      if (!this.carriesOn) this.stopping.abort();
      if (Studio.current === this) Studio.current = null;
      dialog.remove();
    });
    document.body.append(dialog);
    dialog.showModal();
    Studio.current = this;
  }

  get signal() {
    return this.stopping.signal;
  }

  show(content, ...buttons) {
    this.step.replaceChildren(content);
    this.foot.replaceChildren(...buttons);
    this.foot.hidden = !buttons.length;
    // On a phone, starting in a field would cover the dialog with keys.
    const first = matchMedia("(pointer: fine)").matches && this.step.querySelector("input, [tabindex]");
    (first || this.dialog.querySelector("h2")).focus();
    emit("dialog");
  }

  /** Resolves to the files. Like every wait here, it never does if the dialog is cancelled. */
  choose({ several = false } = {}) {
    const chooser = parse(CHOOSER);
    chooser.querySelector("input").multiple = several;
    this.show(chooser);
    return new Promise((resolve) => {
      this.take = (files) => {
        this.take = null;
        this.progress.replaceChildren();
        this.step.replaceChildren();
        resolve(files);
      };
      chooser.addEventListener("change", ({ target }) => target.files.length && this.take([...target.files]));
    });
  }

  /** Resolves to the label of the button that is pressed. */
  ask(content, labels) {
    const buttons = labels.map((label, place) =>
      Object.assign(document.createElement("button"), {
        textContent: label,
        className: place ? "button" : "button primary",
      }),
    );
    this.show(content, ...buttons);
    return new Promise((resolve) => {
      this.dialog.querySelector("form").onsubmit = (event) => {
        event.preventDefault();
        resolve((event.submitter ?? buttons[0]).textContent);
      };
    });
  }

  /** What is still being sent goes on, among the page's messages. */
  close() {
    const toasts = document.getElementById("toasts");
    this.carriesOn = true;
    toasts.append(...this.progress.children);
    this.progress = toasts;
    this.dialog.close();
    emit("dialog");
  }
}

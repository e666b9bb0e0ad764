// What an editor looks like. It lives in an element that redrawing the page leaves alone.

import { parse, seat } from "../page.js";

const HTML = `<div class="stack">
  <textarea autocomplete="off" placeholder="Saves as you type. Markdown works, and [[a name]] makes a link."></textarea>
  <p class="as-typed"></p>
  <p class="error" role="alert" hidden></p>
  <div class="line">
    <small class="text-status"></small>
    <button type="button" class="button quiet" data-picture>Add a picture</button>
    <a class="button quiet">Earlier versions</a>
    <button type="button" class="button small primary">Done</button>
  </div>
</div>`;

export class Box {
  constructor(host, text) {
    this.root = parse(HTML);
    this.field = this.root.querySelector("textarea");
    this.doneButton = this.root.querySelector(".primary");
    this.field.value = text;
    this.field.setSelectionRange(text.length, text.length);
    this.root.querySelector("a").href = `${seat}versions/?${new URLSearchParams({ place: host.dataset.place })}`;
    this.mount(host);
  }

  mount(host) {
    this.host = host;
    this.field.setAttribute("aria-label", host.dataset.title);
    const holder = host.querySelector(".text-editor");
    if (this.root.parentElement !== holder) holder.replaceChildren(this.root);
    holder.hidden = false;
  }

  /** Closed, it stands in for the formatted text until the server has what was typed. */
  show({ open, status, refusal }) {
    const part = (selector) => this.root.querySelector(selector);
    this.root.dataset.state = open ? "open" : "closed";
    part(".as-typed").textContent = open ? "" : this.field.value;
    part(".text-status").textContent = status;
    part(".error").hidden = !refusal;
    if (part(".error").textContent !== refusal) part(".error").textContent = refusal;
  }

  focusField() {
    const { field } = this;
    field.focus({ preventScroll: true });
    if (field.selectionStart === field.value.length) field.scrollTop = field.scrollHeight;
    this.root.scrollIntoView({ block: "nearest" });
  }

  focusEditButton() {
    this.host.querySelector("[data-edit]")?.focus({ preventScroll: true });
  }

  remove() {
    if (this.root.parentElement) this.root.parentElement.hidden = true;
    this.root.remove();
  }
}

// htmx asks a live question again, and searches. It is large and a sheet seldom needs it, so it loads on first use.

import { morph } from "../morph.js";
import { all, csrf, emit, hear, on } from "../page.js";

const USERS = "[hx-get], [hx-post]";

let loading = null;
let ready = false;

function load() {
  loading ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: document.body.dataset.htmx });
    script.onload = () => resolve(setUp());
    script.onerror = () => resolve((loading = null));
    document.head.append(script);
  });
  return loading;
}

function setUp() {
  htmx.defineExtension("morph", {
    isInlineSwap: (style) => style === "morph",
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      morph(target, fragment.firstElementChild);
      emit("asked-again", target);
      return [target];
    },
  });
  ready = true;
  wireUp();
}

const wireUp = () => ready && all(USERS).forEach((element) => htmx.process(element));

on("focusin", USERS, load);
hear("drawn", wireUp);
hear("dialog", wireUp);

// What was typed before it came is asked about as soon as it has.
on("input", USERS, async (element) => {
  if (ready) return;
  await load();
  if (ready) htmx.trigger(element, element.type === "search" ? "search" : "input");
  else emit("out-of-date", { element, html: "" });
});

document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-CSRFToken"] = csrf));
document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  emit("asking", xhr);
  xhr.addEventListener("loadend", () => emit("answered", xhr));
});
for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, ({ target, detail }) => {
    emit("out-of-date", { element: target, html: detail.xhr.responseText });
  });
}

// What every module knows of the page, and how they tell each other things.

export const { seat, role, csrf, page } = document.body.dataset;

export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export const byId = (id) => document.getElementById(id);

/** After a script has set a field, so that drafts and live questions hear of it as they would of typing. */
export const announceInput = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`sitch:${name}`, { detail }));

export const hear = (name, listener) => document.addEventListener(`sitch:${name}`, (event) => listener(event.detail));

export const tidy = (text) => text.trim().replace(/\s+/g, " ");

export const labelOf = (control) => tidy(control.getAttribute("aria-label") ?? control.textContent);

/** Listen on the document, since panels come and go. */
export function on(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) listener(element, event);
  });
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

/** JSON in web storage, under a prefix. Where storage is blocked or full, play goes on without. */
export function shelf(kind, prefix) {
  const safely = (use, otherwise) => {
    try {
      return use(window[kind]);
    } catch {
      return otherwise;
    }
  };
  return {
    get: (key) => safely((storage) => JSON.parse(storage.getItem(prefix + key)), null),
    set: (key, value) => safely((storage) => storage.setItem(prefix + key, JSON.stringify(value))),
    remove: (key) => safely((storage) => storage.removeItem(prefix + key)),
    keys() {
      const ours = safely(Object.keys, []).filter((key) => key.startsWith(prefix));
      return ours.map((key) => key.slice(prefix.length)).sort();
    },
  };
}

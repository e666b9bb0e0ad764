// Small helps inside forms.

import { all, hear, on, shelf } from "../page.js";

// Someone who rolls real dice wants every dice button to open the roll's options.
const preferences = shelf("localStorage", "prefer:");
const ROLLS = ".dice, .stat, .problem [data-do^='roll/']";
export const asksFirst = (button) => button.matches(ROLLS) && preferences.get("ask-first");
const showPreference = () => all("[data-ask-first]").forEach((box) => (box.checked = preferences.get("ask-first")));
on("input", "[data-ask-first]", (box) => preferences.set("ask-first", box.checked));
hear("drawn", showPreference);
showPreference();

/** A list with this added to it, or taken out if it is there. */
function toggled(list, item) {
  const parts = (text) =>
    text
      .split(",")
      .map((part) => part.trim())
      .filter(Boolean);
  const [had, given] = [parts(list), parts(item)];
  const isThere = given.every((part) => had.includes(part));
  return (isThere ? had.filter((part) => !given.includes(part)) : [...had, ...given]).join(", ");
}

on("click", "[data-suggest]", (button) => {
  const field = document.getElementById(button.dataset.suggest);
  const text = button.textContent.trim();
  field.value = "addsUp" in button.dataset ? toggled(field.value, text) : text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

// "At most one" is drawn with checkboxes, so that the pick can be taken back.
on("input", "[data-most='1'] [type=checkbox]", (box) => {
  for (const other of all("[type=checkbox]", box.closest("fieldset"))) other.checked &&= other === box;
});

on("click", "[data-copy]", async (button) => {
  const text = document.getElementById(button.dataset.copy).value;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain-HTTP Wi-Fi has no clipboard API.
    const copy = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", copy, { once: true });
    document.execCommand("copy");
  }
  const label = button.textContent;
  if (label === "Copied") return;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = label), 1500);
});

on("focusin", "input[readonly]", (field) => field.select());

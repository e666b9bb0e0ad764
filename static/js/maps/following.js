// Going to the map that the MC shows everyone. It is fetched only then.

import { button, offer } from "../line/toasts.js";
import { go } from "../tabs.js";

/** Whoever is typing or answering is asked, and not taken away. */
export function follow(map) {
  const look = () => go({ tab: "world", part: "map", map, find: "", person: "" });
  if (!document.querySelector("dialog[open], textarea:focus, input:focus:not(:placeholder-shown)")) look();
  else offer("Everyone is being shown a map.", button("Look", look), true);
}

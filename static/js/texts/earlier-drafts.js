// Notes are shared texts. Pages of an earlier release left unsent ones in shapes of their own.

import { hear, seat, shelf } from "../page.js";
import { handOver, keepRefused } from "./drafts.js";
import { resumeRefused } from "./texts.js";
import "./tasks.js";

const oldDrafts = shelf("localStorage", `note:${seat}`);

for (const book of oldDrafts.keys()) {
  const draft = oldDrafts.get(book);
  if (draft) handOver({ place: `note:${book}`, base: draft.base, text: draft.text });
  oldDrafts.remove(book);
}

hear("refused", ({ tap }) => {
  if (!tap.book) return;
  keepRefused(`note:${tap.book}`, tap);
  resumeRefused();
});

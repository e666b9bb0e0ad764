// Sending a picture: with progress, again after a failed try, and with the cause if it is refused.
// The server keeps a picture that is sent twice only once.

import { problemFrom } from "../line/toasts.js";
import { csrf, parse, seat } from "../page.js";
import { styled } from "./styles.js";

// As in campaign/pictures/decoding.py, which has the last word.
const MEGABYTES = 40;
const STALL_MS = 20000;
// The server may be reading other pictures first.
const READING_MS = 180000;
const PAUSES_MS = [1000, 2000, 4000, 8000, 15000];
const TRY_LATER = [408, 429, 503];

export const ACCEPTED = "image/jpeg,image/png,image/webp,image/gif,image/heic,image/heif,.heic,.heif";

export const addressOf = (key, size) => `${seat}pictures/${key}/${size}.webp`;

export const shapeOf = (key) => key.split("-")[1].split("x").map(Number);

/** Resolves to the picture's key, or to null if it was refused or given up. Its progress is drawn in `place`. */
export const upload = (file, place, signal) => deliver({ file }, file.name || "Picture", place, signal);

/** The same, for a square out of a picture that the server has. */
export const crop = (source, square, place, signal) => deliver({ source, ...square }, "Portrait", place, signal);

const underWay = new Set();
addEventListener("beforeunload", (event) => underWay.size && event.preventDefault());

async function deliver(fields, name, place = document.getElementById("toasts"), signal = null) {
  await styled;
  if (signal?.aborted) return null;
  const row = progressRow(name, place, signal);
  if (fields.file?.size > MEGABYTES * 1e6)
    return row.refuse(`A picture may be at most ${MEGABYTES} MB, and that is larger.`);
  if (fields.file && !(await canRead(fields.file))) return row.refuse("That is a folder, or a file that has moved.");
  underWay.add(row);
  try {
    for (let tries = 0; !row.stopped.aborted; tries++) {
      const answer = await post(fields, row);
      if (answer.status === 200 && answer.text.startsWith('{"key"')) return row.finish(JSON.parse(answer.text).key);
      if (isFinal(answer))
        return row.refuse(problemFrom(answer.text, "That picture is too large to send.").textContent);
      await row.pause(PAUSES_MS[Math.min(tries, PAUSES_MS.length - 1)]);
    }
    return null;
  } finally {
    underWay.delete(row);
  }
}

const canRead = (file) =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .then(Boolean, () => false);

/** A captive portal or a tunnel that is down answers too, with a page of its own. */
const isFinal = ({ status, text }) =>
  status === 413 || (text.includes('class="problem error"') && !TRY_LATER.includes(status));

/** Only XMLHttpRequest tells how much has been sent. */
function post(fields, row) {
  const [request, body] = [new XMLHttpRequest(), new FormData()];
  Object.entries(fields).forEach(([name, value]) => body.append(name, value));
  const abort = () => request.abort();
  let watchdog;
  const advance = (share) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(abort, share < 1 ? STALL_MS : READING_MS);
    row.show(share);
  };
  request.upload.addEventListener("progress", ({ loaded, total }) => advance(loaded / total));
  row.stopped.addEventListener("abort", abort);
  request.open("POST", `${seat}pictures/`);
  request.setRequestHeader("X-CSRFToken", csrf);
  request.setRequestHeader("HX-Request", "true");
  advance(0);
  request.send(body);
  return new Promise((resolve) =>
    request.addEventListener("loadend", () => {
      clearTimeout(watchdog);
      resolve({ status: request.status, text: request.responseText });
    }),
  );
}

function progressRow(name, place, signal) {
  const row = parse(`<div class="sending"><p><strong></strong><small role="status"></small></p>
    <button type="button" class="button small" hidden>Try now</button>
    <button type="button" class="button small">Cancel</button><progress max="1"></progress></div>`);
  const [title, state, again, cancel, bar] = row.querySelectorAll("strong, small, button, progress");
  const stopping = new AbortController();
  const say = (words) => state.textContent !== words && (state.textContent = words);
  title.textContent = name;
  bar.setAttribute("aria-label", `Sending ${name}`);
  cancel.addEventListener("click", () => {
    stopping.abort();
    row.remove();
  });
  signal?.addEventListener("abort", () => cancel.click());
  place.append(row);
  return {
    stopped: stopping.signal,
    show(share) {
      again.hidden = true;
      say(share < 1 ? "Sending…" : "Getting it ready…");
      if (share < 1) bar.value = share;
      else bar.removeAttribute("value");
    },
    pause(milliseconds) {
      again.hidden = false;
      bar.value = 0;
      say("Not sent yet. Trying again…");
      return new Promise((resolve) => {
        setTimeout(resolve, milliseconds);
        again.addEventListener("click", resolve, { once: true });
        addEventListener("online", resolve, { once: true });
        cancel.addEventListener("click", resolve);
      });
    },
    refuse(cause) {
      row.classList.add("refused");
      row.setAttribute("role", "alert");
      say(cause.trim());
      again.hidden = bar.hidden = true;
      cancel.textContent = "OK";
      return null;
    },
    finish(key) {
      row.remove();
      return key;
    },
  };
}

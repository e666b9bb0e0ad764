// Dates and times, in the reader's own zone and language.

import { all, hear } from "./page.js";

const DAY_MS = 86400000;
const formats = {
  time: new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit" }),
  date: new Intl.DateTimeFormat(undefined, { weekday: "long", day: "numeric", month: "long" }),
  dated: new Intl.DateTimeFormat(undefined, { day: "numeric", month: "long", year: "numeric" }),
};
const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });

export const dateOf = (when) =>
  formats[when.getFullYear() === new Date().getFullYear() ? "date" : "dated"].format(when);

function ago(when) {
  const midnight = (moment) => new Date(moment).setHours(0, 0, 0, 0);
  const days = Math.max(0, Math.round((midnight(Date.now()) - midnight(when)) / DAY_MS));
  if (days < 14) return relative.format(-days, "day");
  return days < 60 ? relative.format(-Math.round(days / 7), "week") : relative.format(-Math.round(days / 30), "month");
}

const WAYS = { time: (when) => formats.time.format(when), date: dateOf, ago };

export function fillTimes(root = document) {
  for (const time of all("time[datetime]:not([data-local])", root)) {
    const text = WAYS[time.dataset.as ?? "time"](new Date(time.dateTime));
    if (time.textContent !== text) time.textContent = text;
  }
}

// The server dates what is copied and downloaded.
const { timeZone } = formats.time.resolvedOptions();
document.cookie = `zone=${timeZone}; path=/; samesite=lax`;

hear("drawn", () => fillTimes());
fillTimes();

// The whole log has no heading for each day, so a day's first entry gives the date.
let day;
for (const time of all(".log:not(.running) .entry time")) {
  const date = dateOf(new Date(time.dateTime));
  if (date !== day) time.prepend(`${date}, `);
  day = date;
}

// Times, in the reader's own zone and manner. The server gives them in minutes since 1970.

const format = (options) => new Intl.DateTimeFormat(undefined, options);
const HOUR = format({ hour: "numeric", minute: "2-digit" });
const DAY = format({ weekday: "long", day: "numeric", month: "long" });
const DAY_OF_YEAR = format({ day: "numeric", month: "long", year: "numeric" });
const NEAR = format({ weekday: "short", hour: "numeric", minute: "2-digit" });
const FAR = format({ day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
const SIX_DAYS_MS = 6 * 86400000;

const dateOf = (minute) => new Date(minute * 60000);
const dayOf = (date) => (date.getFullYear() === new Date().getFullYear() ? DAY : DAY_OF_YEAR).format(date);

// A line shows its time when that is not the last line's, and the first line of a day shows the day.
export function stamp(list) {
  let day, minute;
  for (const li of list.children) {
    if (!li.dataset.at) continue;
    const date = dateOf(li.dataset.at);
    const newDay = day !== date.toDateString();
    const shown = li.querySelector("time");
    if (newDay !== "day" in li.dataset) newDay ? (li.dataset.day = dayOf(date)) : delete li.dataset.day;
    if (minute === li.dataset.at) shown?.remove();
    else if (!shown) {
      const time = Object.assign(document.createElement("time"), { dateTime: date.toISOString(), textContent: HOUR.format(date) });
      li.querySelector(".line > div").prepend(time);
    }
    day = date.toDateString();
    // A time under a cover does not stand for the lines after it.
    if (!li.querySelector(".cover")) minute = li.dataset.at;
  }
}

// Fills in each <time data-minute> that a template has drawn.
export function localTimes() {
  for (const time of document.querySelectorAll("time[data-minute]")) {
    const date = dateOf(time.dataset.minute);
    const today = date.toDateString() === new Date().toDateString();
    const text = (today ? HOUR : Math.abs(date - Date.now()) < SIX_DAYS_MS ? NEAR : FAR).format(date);
    if (time.textContent !== text) time.textContent = text;
  }
}

// When rounds are played: dates in this browser's time zone, and what the server will accept.

import { appointment } from "../lib/format.js";
import { t, tPlural } from "../lib/language.js";
import { now } from "../net/link.js";

/** The counts are a server's defaults, which its operator may change, so forms only warn of them. */
export const LIMITS = { members: 2000, rounds: 100, hosted: 20, days: 90 };
const DAY_MS = 86_400_000;
/** A request takes a moment to arrive, and its times must still be ahead then. */
const TRANSIT_MS = 5000;

/** @typedef {{starts_at: number | null, closes_at: number | null}} Slot */

/** The day that is `days` from today, as a date field's value. @param {number} [days] */
export function localDate(days = 0) {
  const today = new Date(now());
  const date = Date.UTC(today.getFullYear(), today.getMonth(), today.getDate() + days);
  return new Date(date).toISOString().slice(0, 10);
}

/**
 * Counted on the calendar, so that 19:00 stays 19:00 when the clocks change. NaN if a field is
 * empty.
 * @param {string} date
 * @param {string} time
 * @param {number} [days] after that date
 */
export function localInstant(date, time, days = 0) {
  const [year, month, day] = date.split("-").map(Number);
  const [hour, minute] = time.split(":").map(Number);
  return new Date(year, month - 1, day + days, hour, minute).getTime();
}

/**
 * Each window closes as the next opens.
 * @param {{date: string, time: string, days: number, rounds: number, windows: boolean}} plan
 * @returns {Slot[]}
 */
export function series({ date, time, days, rounds, windows }) {
  return Array.from({ length: rounds }, (_, index) => ({
    starts_at: localInstant(date, time, index * days),
    closes_at: windows ? localInstant(date, time, (index + 1) * days) : null,
  }));
}

/** A slot as it is sent. The server refuses a start in the past, so a window that has begun is sent with none. @param {Slot} slot @returns {Slot} */
export function fromNow({ starts_at, closes_at }) {
  const begun = closes_at !== null && (starts_at ?? 0) < now() + TRANSIT_MS;
  return { starts_at: begun ? null : starts_at, closes_at };
}

/** Why rounds can't be at these times, or an empty string if they can. @param {Slot[]} slots earliest first */
export function whyNotAt(slots) {
  if (!slots.length) return "";
  const horizon = now() + LIMITS.days * DAY_MS;
  const { starts_at, closes_at } = fromNow(slots[0]);
  const first = starts_at ?? closes_at ?? Infinity;
  if ([starts_at, closes_at].some(Number.isNaN)) return t("Give a date and a time.");
  if (first < now()) return t("{when} has passed.", { when: appointment(first) });
  if (starts_at && closes_at && closes_at <= starts_at)
    return t("A round must close after it opens.");
  const fitting = slots.filter((slot) => (slot.closes_at ?? slot.starts_at ?? 0) <= horizon).length;
  if (fitting === slots.length) return "";
  const limit = t("Rounds can be set up to {days} days ahead, which is {when}.", {
    days: LIMITS.days,
    when: appointment(horizon),
  });
  const advice = tPlural(
    {
      one: "That leaves time for {n} round; add the rest later.",
      other: "That leaves time for {n} rounds; add the rest later.",
    },
    fitting,
  );
  return fitting ? `${limit} ${advice}` : limit;
}

export function timeZone() {
  return Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
}

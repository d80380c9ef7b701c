// Times, dates, numbers and results, as the page's language writes them.

import { locale, t, tContext } from "./language.js";

const DECIMAL_SIGN = (0.5).toLocaleString(locale)[1];
const ordinals = new Intl.PluralRules(locale, { type: "ordinal" });

/** `4:07`, or `1:04:07`. @param {number} ms */
export function clock(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ n) => String(n).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** `4:07.3`, since races are won by tenths. @param {number} ms @param {1 | 3} [decimals] */
export function raceTime(ms, decimals = 1) {
  const thousandths = String(Math.floor(ms) % 1000).padStart(3, "0");
  return clock(ms) + DECIMAL_SIGN + thousandths.slice(0, decimals);
}

/** @param {number} n @param {Intl.NumberFormatOptions} [options] */
export function number(n, options) {
  return n.toLocaleString(locale, options);
}

/** A chance. Only a certainty is 0% or 100%. @param {number} chance */
export function percent(chance) {
  const sure = chance === 0 || chance === 1;
  return number(sure ? chance : Math.min(0.99, Math.max(0.01, chance)), { style: "percent" });
}

/** `3 days`. @param {number} n @param {"second" | "minute" | "hour" | "day"} unit */
export function amountOf(n, unit) {
  return number(n, { style: "unit", unit, unitDisplay: "long" });
}

/** A time limit. @param {number} ms */
export function span(ms) {
  return ms % 60000 ? amountOf(Math.round(ms / 1000), "second") : amountOf(ms / 60000, "minute");
}

/** @param {number} n */
export function ordinal(n) {
  const category = ordinals.select(n);
  // Translators: These four are for the categories of ordinal numbers in the Unicode CLDR.
  if (category === "one") return tContext("ordinal: one", "{n}st", { n });
  if (category === "two") return tContext("ordinal: two", "{n}nd", { n });
  if (category === "few") return tContext("ordinal: few", "{n}rd", { n });
  return tContext("ordinal: other", "{n}th", { n });
}

/** A daily's date, which is the same in every time zone. @param {string} date @param {"long" | "short"} [length] */
export function day(date, length = "long", withYear = false) {
  return new Date(date).toLocaleDateString(locale, {
    weekday: length,
    day: "numeric",
    month: length,
    year: withYear ? "numeric" : undefined,
    timeZone: "UTC",
  });
}

/** @param {number} instant @param {"short"} [weekday] */
export function moment(instant, weekday) {
  return new Date(instant).toLocaleString(locale, {
    weekday,
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
}

/** `Fri 7 Jun, 19:00`, in this browser's time zone. @param {number} instant */
export function appointment(instant) {
  return moment(instant, "short");
}

/** A wait in its largest fitting unit, rounded down so that it never promises too much. @param {number} ms @returns {[number, "minute" | "hour" | "day"]} */
export function rounded(ms) {
  const minutes = Math.floor(ms / 60000);
  if (minutes >= 48 * 60) return [Math.floor(minutes / (24 * 60)), "day"];
  return minutes >= 120 ? [Math.floor(minutes / 60), "hour"] : [minutes, "minute"];
}

/** A long wait: `3 hours`. @param {number} ms */
export function roughly(ms) {
  return ms >= 60000 ? amountOf(...rounded(ms)) : t("under a minute");
}

/** The end of a long wait: `in 3 hours`. Some languages change the noun after "in". @param {number} ms */
export function fromNow(ms) {
  if (ms < 60000) return t("in under a minute");
  return new Intl.RelativeTimeFormat(locale).format(...rounded(ms));
}

/** @param {string} word */
export function capital(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** @param {string | null} outcome */
export function outcomeName(outcome) {
  /** @type {Record<string, string>} */
  const names = {
    won: tContext("a game's outcome", "Won"),
    lost: tContext("a game's outcome", "Lost"),
    resigned: tContext("a game's outcome", "Resigned"),
    timeout: tContext("a game's outcome", "Out of time"),
    stopped: tContext("a game's outcome", "Stopped"),
  };
  return outcome ? (names[outcome] ?? outcome) : tContext("a game's outcome", "Playing");
}

/** How a game ended, for a list. @param {Result} result */
export function verdict({ outcome, elapsed_ms }) {
  if (outcome !== "won") return outcomeName(outcome);
  return t("Won in {time}", { time: clock(elapsed_ms ?? 0) });
}

/** The word that sets a game apart from a clean win, if any does. @param {{assisted?: boolean, unconfirmed?: boolean}} result */
export function caveat({ assisted, unconfirmed }) {
  return (assisted && t("assisted")) || (unconfirmed && t("unconfirmed")) || "";
}

/** `4:07.3, assisted`. @param {Standing} win */
export function winningTime(win) {
  return [raceTime(win.elapsed_ms ?? 0), caveat(win)].filter(Boolean).join(", ");
}

/** `a, b or c`, each said once. @param {string[]} options */
export function either(options) {
  return new Intl.ListFormat(locale, { type: "disjunction" }).format(new Set(options));
}

/** `a, b and c`. @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat(locale).format(items);
}

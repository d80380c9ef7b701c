// Times, dates and counts in words.

/** `4:07`, or `1:04:07`. @param {number} ms */
export function clock(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ n) => String(n).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** `4:07.3`, since races are won by tenths. @param {number} ms */
export function raceTime(ms) {
  return `${clock(ms)}.${Math.floor(ms / 100) % 10}`;
}

/** @param {number} n @param {string} noun */
export function count(n, noun) {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

/** A chance. Only a certainty is 0% or 100%. @param {number} chance */
export function percent(chance) {
  const sure = chance === 0 || chance === 1;
  return `${sure ? 100 * chance : Math.min(99, Math.max(1, Math.round(100 * chance)))}%`;
}

/** A time limit. @param {number} ms */
export function span(ms) {
  return ms % 60000 ? count(Math.round(ms / 1000), "second") : count(ms / 60000, "minute");
}

/** @param {number} n */
export function ordinal(n) {
  const teen = Math.floor(n / 10) % 10 === 1;
  return `${n}${(!teen && ["", "st", "nd", "rd"][n % 10]) || "th"}`;
}

/** A daily's date, which is the same in every time zone. @param {string} date @param {"long" | "short"} [length] */
export function day(date, length = "long", withYear = false) {
  return new Date(date).toLocaleDateString("en-GB", {
    weekday: length,
    day: "numeric",
    month: length,
    year: withYear ? "numeric" : undefined,
    timeZone: "UTC",
  });
}

/** @param {number} instant */
export function moment(instant) {
  return new Date(instant).toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
}

/** `Fri 7 Jun, 19:00`, in this browser's time zone. @param {number} instant */
export function appointment(instant) {
  const weekday = new Date(instant).toLocaleDateString("en-GB", { weekday: "short" });
  return `${weekday} ${moment(instant)}`;
}

/** A long wait, rounded down so that it never promises too much. @param {number} ms */
export function roughly(ms) {
  const minutes = Math.floor(ms / 60000);
  if (minutes >= 48 * 60) return count(Math.floor(minutes / (24 * 60)), "day");
  if (minutes >= 120) return count(Math.floor(minutes / 60), "hour");
  return minutes >= 1 ? count(minutes, "minute") : "under a minute";
}

/** @param {string} word */
export function capital(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** @param {string | null} outcome */
export function outcomeName(outcome) {
  return outcome === "timeout" ? "Out of time" : capital(outcome ?? "playing");
}

/** How a game ended, for a list. @param {Result} result */
export function verdict({ outcome, elapsed_ms }) {
  return outcome === "won" ? `Won in ${clock(elapsed_ms ?? 0)}` : outcomeName(outcome);
}

/** The word that sets a game apart from a clean win, if any does. @param {{assisted?: boolean, unconfirmed?: boolean}} result */
export function caveat({ assisted, unconfirmed }) {
  return (assisted && "assisted") || (unconfirmed && "unconfirmed") || "";
}

/** `4:07.3, assisted`. @param {Standing} win */
export function winningTime(win) {
  return [raceTime(win.elapsed_ms ?? 0), caveat(win)].filter(Boolean).join(", ");
}

/** `a, b or c`, each said once. @param {string[]} options */
export function either(options) {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(new Set(options));
}

// What is said of a daily's result and of its day. It needs no page, and is given the time.

import { longProgress } from "../game/progress.js";
import { amountOf, appointment, clock, day, number, ordinal, winningTime } from "../lib/format.js";
import { locale, t } from "../lib/language.js";

/** A smaller board has a par instead of percentiles. */
const FIELD_FOR_PERCENTILE = 20;
/** A confirming win may take this many times as long for each move. */
const ALLOWANCE = 1.5;
const SQUARES = 5;

/** A game begun just before the daily closes gets its whole time, and nothing is revealed until then. @param {ListedRace} race */
export function finishesAt({ closes_at, time_limit_ms }) {
  return (closes_at ?? 0) + time_limit_ms;
}

/** A daily's date, with its year unless that is the present one. @param {string} date @param {number} now */
export function dayName(date, now) {
  return day(date, "long", Number(date.slice(0, 4)) !== new Date(now).getFullYear());
}

/** When an open daily gives way to the next, and why its date isn't the visitor's if it isn't. @param {ListedRace} race @param {number} now */
export function dayChange({ date, closes_at }, now) {
  const own = new Date(now - 60_000 * new Date(now).getTimezoneOffset()).toISOString().slice(0, 10);
  const next = t("The next daily begins on {when}, your time.", {
    when: appointment(closes_at ?? 0),
  });
  if (!date || date === own) return [next];
  const weekday = new Date(date).toLocaleDateString(locale, { weekday: "long", timeZone: "UTC" });
  const why =
    date > own
      ? t("The day changes for everybody at once, so this is already {weekday}'s race.", {
          weekday,
        })
      : t("The day changes for everybody at once, so this is still {weekday}'s race.", { weekday });
  return [why, next];
}

/** How many are on an entrant's board, which is the bots' own for a bot. @param {Race} race @param {Standing} standing */
function fieldOf({ ranked, ranked_bots }, { player }) {
  return player.bot ? ranked_bots : ranked;
}

/** The share of their board that an entrant is level with or ahead of. It is null for a small board, or with no move. @param {Race} race @param {Standing} standing */
export function percentileOf(race, standing) {
  const field = fieldOf(race, standing);
  if (field < FIELD_FOR_PERCENTILE || !standing.moves) return null;
  return Math.floor((100 * (field - standing.rank)) / field);
}

/** @param {number} percentile */
export function percentileName(percentile) {
  // Translators: {ordinal} is an ordinal number, as in "85th percentile".
  return t("{ordinal} percentile", { ordinal: ordinal(percentile) });
}

/** The par to show, which goes as soon as the board is big enough for percentiles. @param {Race} race @param {number | null} par */
export function parWhileSmall({ ranked }, par) {
  return ranked < FIELD_FOR_PERCENTILE ? par : null;
}

/** A result measured against the field, or else against par. It is empty if there is neither. @param {Race} race @param {Standing} you @param {number | null} par */
export function comparison(race, you, par) {
  const percentile = percentileOf(race, you);
  if (percentile !== null)
    return t("{ordinal} percentile: you matched or beat {share} of the field.", {
      ordinal: ordinal(percentile),
      share: number(percentile / 100, { style: "percent" }),
    });
  if (!par || !parWhileSmall(race, par)) return "";
  const time = clock(par);
  if (you.outcome !== "won" || you.assisted)
    return t("Par, a typical clean win, is {time}.", { time });
  // The gap is between whole seconds, so that it agrees with the two times as they are shown.
  const gap = 1000 * (Math.floor((you.elapsed_ms ?? 0) / 1000) - Math.floor(par / 1000));
  if (!gap) return t("You matched the par of {time}.", { time });
  return gap < 0
    ? t("You beat the par of {time} by {gap}.", { time, gap: clock(-gap) })
    : t("You were {gap} over the par of {time}.", { time, gap: clock(gap) });
}

/** A pace in seconds, rounded down so that keeping to it is always enough. @param {number} ms */
export function seconds(ms) {
  return amountOf(Math.floor(ms / 10) / 100, "second");
}

/** What would confirm the viewer's win, and by when. @param {RaceView} view */
export function whatConfirms({ race, you, confirm_ms }) {
  const time = clock(ALLOWANCE * (you?.elapsed_ms ?? 0));
  return [
    t("Win a fresh deal without hints by {when}.", { when: appointment(finishesAt(race)) }),
    t("You have {seconds} a move, or about {time} for a game like your daily.", {
      seconds: seconds(confirm_ms ?? 0),
      time,
    }),
  ];
}

/** @param {Standing} you @param {Variant} variant */
function resultToShare(you, variant) {
  const filled = Math.floor((SQUARES * you.progress) / variant.cards);
  const squares = "🟩".repeat(filled) + "⬜".repeat(SQUARES - filled);
  return you.outcome === "won"
    ? `${squares} ${t("won in {time}", { time: winningTime(you) })}`
    : `${squares} ${longProgress(you.progress, variant)}`;
}

/**
 * The line names no card or move, and leads to the day's race rather than to the sealed game.
 * @param {{race: Race, you: Standing | null}} view
 * @param {{variant: Variant, par: number | null, streak: number, site: string, linkTo: (path: string) => string}} more
 */
export function lineToShare({ race, you }, { variant, par, streak, site, linkTo }) {
  const date = race.date ?? "";
  const query = new URLSearchParams({ date, ...(you && { by: you.player.id }) });
  // Translators: This begins a shared line, as in "Kibitz daily Klondike, Fri 7 Jun".
  const parts = [
    t("{site} daily {game}, {date}", { site, game: variant.name, date: day(date, "short") }),
  ];
  if (you?.outcome) {
    const [field, percentile] = [fieldOf(race, you), percentileOf(race, you)];
    parts.push(resultToShare(you, variant));
    if (you.moves && field > 1)
      parts.push(t("{place} of {field}", { place: ordinal(you.rank), field }));
    if (percentile !== null) parts.push(percentileName(percentile));
    else if (par && parWhileSmall(race, par)) parts.push(t("par {time}", { time: clock(par) }));
  }
  if (streak > 1) parts.push(`🔥 ${amountOf(streak, "day")}`);
  return [...parts, linkTo(`/daily/${variant.id}?${query}`)].join(" · ");
}

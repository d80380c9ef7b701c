// Why one standing ranks above another that looks level with it. It needs no DOM.

import { moveCount } from "../contest/words.js";
import { longProgress } from "../game/progress.js";
import { raceTime } from "../lib/format.js";
import { t, tPlural } from "../lib/language.js";

/** `whole` has all that tells a standing from those level with it, `stacked` the same in short lines, and `brief` only the last thing. @typedef {{whole: string, stacked: string, brief: string}} TieBreak */

/** In a duel, and against the house bot, equal progress is a draw. @param {ListedRace} race */
function breaksTies({ kind }) {
  return kind !== "duel" && kind !== "house";
}

/** @param {Standing} standing */
function ranksByProgress({ outcome, moves }) {
  return outcome !== "won" && moves > 0;
}

/** A time to the tenth of a second, or to the thousandth if another would look the same. @param {number} ms @param {number[]} others */
function timeApart(ms, others) {
  const alike = others.some((other) => other !== ms && raceTime(other) === raceTime(ms));
  return raceTime(ms, alike ? 3 : 1);
}

/** Wins rank by the millisecond, and are shown by the tenth. @param {Standing} win @param {Standing[]} rivals */
function photoFinish(win, rivals) {
  const ms = win.elapsed_ms ?? 0;
  const times = rivals.flatMap((one) => (one.outcome === "won" ? (one.elapsed_ms ?? 0) : []));
  const time = timeApart(ms, times);
  return time === raceTime(ms) ? null : { whole: time, stacked: time, brief: time };
}

/**
 * What sets a standing apart from those that show the same figure but have another rank. It is null
 * if none of `among` does.
 * @param {Standing} standing
 * @param {ListedRace} race
 * @param {Standing[]} among
 * @returns {TieBreak | null}
 */
export function tieBreak(standing, race, among) {
  const { rank, player, progress, moves, reached_ms, outcome } = standing;
  const rivals = among.filter((one) => one.rank !== rank && one.player.id !== player.id);
  if (outcome === "won") return photoFinish(standing, rivals);
  if (!breaksTies(race) || !ranksByProgress(standing)) return null;
  const level = rivals.filter((one) => ranksByProgress(one) && one.progress === progress);
  if (!level.length) return null;
  const made = moveCount(moves);
  const times = level.filter((one) => one.moves === moves).map((one) => one.reached_ms ?? 0);
  if (!times.length) return { whole: made, stacked: made, brief: made };
  const time = timeApart(reached_ms ?? 0, times);
  return {
    // Translators: {time} is what the game's clock showed when the player got that far.
    whole: tPlural({ one: "{n} move, at {time}", other: "{n} moves, at {time}" }, moves, { time }),
    // Translators: Keep this in two short lines.
    stacked: tPlural({ one: "{n} move,\nat {time}", other: "{n} moves,\nat {time}" }, moves, {
      time,
    }),
    brief: time,
  };
}

/** @param {ListedRace} race @param {Variant} variant */
export function howRanked(race, { progress: { label: term, unusual } }) {
  if (!unusual)
    return breaksTies(race)
      ? t(
          "Without a win, the most cards home rank first, then the fewest moves, then whoever got there sooner.",
        )
      : t("Without a win, the most cards home rank first.");
  // Translators: {term} is the label of a count of cards, such as "In order".
  return breaksTies(race)
    ? t(
        "Without a win, the highest “{term}” count ranks first, then the fewest moves, then whoever got there sooner.",
        { term },
      )
    : t("Without a win, the highest “{term}” count ranks first.", { term });
}

/** Why the first standing is above the second, where nobody has won. @param {Race} race @param {Variant} variant */
export function whyFirst({ standings: [first, second] }, variant) {
  if (!second || !ranksByProgress(first) || !ranksByProgress(second)) return "";
  const progress = longProgress(first.progress, variant);
  // Translators: {progress} is an amount such as "22 cards home".
  if (first.rank === second.rank) return t("First place is shared, with {progress}.", { progress });
  if (first.progress !== second.progress)
    // Translators: {progress} is an amount such as "22 cards home", and {second} a bare number.
    return t("First place goes to {progress}, against {second}.", {
      progress,
      second: second.progress,
    });
  if (first.moves !== second.moves)
    // Translators: {progress} is an amount such as "22 cards home". The others are numbers.
    return t(
      "The first two both have {progress}, so fewer moves decide: {first} against {second}.",
      { progress, first: first.moves, second: second.moves },
    );
  const [sooner, later] = [first.reached_ms ?? 0, second.reached_ms ?? 0];
  // Translators: {progress} is an amount such as "22 cards home". {first} and {second} are times.
  return tPlural(
    {
      one: "The first two both have {progress} in {n} move, so getting there sooner decides: {first} against {second}.",
      other:
        "The first two both have {progress} in {n} moves, so getting there sooner decides: {first} against {second}.",
    },
    first.moves,
    { progress, first: timeApart(sooner, [later]), second: timeApart(later, [sooner]) },
  );
}

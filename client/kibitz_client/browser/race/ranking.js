// Why one standing ranks above another that looks level with it. It needs no DOM.

import { longProgress, unitOf } from "../game/progress.js";
import { clock, count, raceTime } from "../lib/format.js";

/** `whole` has all that tells a standing from those level with it, and `brief` only the last thing. @typedef {{whole: string, brief: string}} TieBreak */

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
  return alike ? `${clock(ms)}.${String(ms % 1000).padStart(3, "0")}` : raceTime(ms);
}

/** Wins rank by the millisecond, and are shown by the tenth. @param {Standing} win @param {Standing[]} rivals */
function photoFinish(win, rivals) {
  const ms = win.elapsed_ms ?? 0;
  const times = rivals.flatMap((one) => (one.outcome === "won" ? (one.elapsed_ms ?? 0) : []));
  const time = timeApart(ms, times);
  return time === raceTime(ms) ? null : { whole: time, brief: time };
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
  const made = count(moves, "move");
  const times = level.filter((one) => one.moves === moves).map((one) => one.reached_ms ?? 0);
  if (!times.length) return { whole: made, brief: made };
  const time = timeApart(reached_ms ?? 0, times);
  return { whole: `${made}, at ${time}`, brief: time };
}

/** @param {ListedRace} race @param {Variant} variant */
export function howRanked(race, variant) {
  return breaksTies(race)
    ? `Without a win, the most cards ${unitOf(variant)} rank first, then the fewest moves, then whoever got there sooner.`
    : `Without a win, the most cards ${unitOf(variant)} rank first.`;
}

/** Why the first standing is above the second, where nobody has won. @param {Race} race @param {Variant} variant */
export function whyFirst({ standings: [first, second] }, variant) {
  if (!second || !ranksByProgress(first) || !ranksByProgress(second)) return "";
  const [got, moves] = [longProgress(first.progress, variant), count(first.moves, "move")];
  if (first.rank === second.rank) return `First place is shared, with ${got}.`;
  if (first.progress !== second.progress)
    return `First place goes to ${got}, against ${second.progress}.`;
  if (first.moves !== second.moves)
    return `The first two both have ${got}, so fewer moves decide: ${first.moves} against ${second.moves}.`;
  const [sooner, later] = [first.reached_ms ?? 0, second.reached_ms ?? 0];
  return `The first two both have ${got} in ${moves}, so getting there sooner decides: ${timeApart(sooner, [later])} against ${timeApart(later, [sooner])}.`;
}

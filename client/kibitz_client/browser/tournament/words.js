// What is true of a tournament, and how every page says it.

import { hasHostPowers } from "../contest/roles.js";
import { tPlural } from "../lib/language.js";
import { hasOwnClocks, isOver, isUnderWay } from "../race/words.js";

/** @param {number} n */
export function memberCount(n) {
  return tPlural({ one: "{n} member", other: "{n} members" }, n);
}

/** @param {number} n */
export function pointCount(n) {
  return tPlural({ one: "{n} point", other: "{n} points" }, n);
}

/** @param {TournamentView} view */
export function isMember({ you }) {
  return Boolean(you && !you.left);
}

/** @param {ListedTournament} tournament */
export function mayManage(tournament) {
  return hasHostPowers(tournament) && tournament.state === "open";
}

/** Whether any round has given points yet. @param {{rounds: ListedRace[]}} tournament */
export function isScored({ rounds }) {
  return rounds.some(({ state }) => state === "finished");
}

/** The unfinished rounds, the most pressing first. @param {Tournament} tournament */
export function unfinishedRounds({ rounds }) {
  /** One that waits for its host may start at any moment. @param {ListedRace} race */
  const due = (race) => (isUnderWay(race) ? race.closes_at : race.starts_at) ?? 0;
  return rounds
    .filter((race) => !isOver(race))
    .sort((a, b) => Number(isUnderWay(b)) - Number(isUnderWay(a)) || due(a) - due(b));
}

/** Whether what comes next is played on each member's own clock. @param {Tournament} tournament */
export function isLeague(tournament) {
  const [next] = unfinishedRounds(tournament);
  return Boolean(next && hasOwnClocks(next));
}

/** The live round that started last, if it is still under way. @param {{rounds: ListedRace[]}} tournament */
export function liveRound({ rounds }) {
  return rounds
    .filter((race) => isUnderWay(race) && !hasOwnClocks(race))
    .sort((a, b) => (a.starts_at ?? 0) - (b.starts_at ?? 0))
    .at(-1);
}

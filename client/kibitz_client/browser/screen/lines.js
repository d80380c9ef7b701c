// Standings of each kind, as the lines of a ladder or a podium.

import { awayWord } from "../contest/words.js";
import { shortProgress, whatCounts } from "../game/progress.js";
import { caveat, outcomeName, raceTime } from "../lib/format.js";
import { tContext } from "../lib/language.js";
import { variantOf } from "../net/api.js";
import { howRanked, tieBreak } from "../race/ranking.js";
import { rankOf, ranksAsAssisted, resultOf } from "../race/words.js";
import { pointCount } from "../tournament/words.js";

/** @import { Line } from "./ladder.js" */

/** @param {{player: Player, namesake: number | null}[]} people @param {string[]} away @returns {Line[]} */
export function arrivalLines(people, away) {
  return people.map(({ player, namesake }) => {
    const absent = away.includes(player.id);
    return { player, namesake, mood: absent && "out", note: absent && awayWord() };
  });
}

/** @param {Race} race @param {string[]} [absent] @returns {Line[]} */
export function raceLines(race, absent) {
  const { standings, variant, state } = race;
  const { cards } = variantOf(variant);
  return standings.map((standing) => {
    const { player, namesake, progress, outcome, elapsed_ms, moves } = standing;
    const line = { player, namesake, rank: rankOf(standing), share: progress / cards };
    const tie = tieBreak(standing, race, standings);
    if (outcome === "won")
      return {
        ...line,
        mood: "won",
        figure: tie?.whole ?? raceTime(elapsed_ms ?? 0),
        note:
          caveat(standing) ||
          (ranksAsAssisted(standing, race) &&
            tContext("a bot's win, which ranks like one that had help", "as assisted")),
      };
    if (!moves) return { ...line, mood: outcome ? "out" : false, note: resultOf(standing, absent) };
    const out = state === "running" && outcome;
    return {
      ...line,
      figure: progress,
      mood: out ? "out" : false,
      // The style sheet keeps these breaks, since two short lines leave more room for the name.
      note: out ? [outcomeName(out), tie?.whole].filter(Boolean).join("\n") : tie?.stacked,
    };
  });
}

/** Says what a race's figures are, and how they rank. @param {Race} race */
export function raceLegend(race) {
  const variant = variantOf(race.variant);
  return `${howRanked(race, variant)} ${whatCounts(variant)}`.trim();
}

/** A tournament's standings. From the second round on, each line also says what was gained in the latest. @param {Tournament} tournament @returns {Line[]} */
export function tournamentLines({ standings, rounds, state }) {
  const end = (/** @type {ListedRace} */ round) => round.closes_at ?? round.starts_at ?? 0;
  const finished = rounds.filter((round) => round.state === "finished");
  const latest = rounds.indexOf(finished.sort((a, b) => end(b) - end(a))[0]);
  const telling = state === "open" && finished.length > 1;
  const most = standings[0]?.points || 1;
  return standings.map(({ player, namesake, rank, points, rounds: gains }) => ({
    player,
    namesake,
    rank,
    share: points / most,
    figure: points,
    note: telling && Boolean(gains[latest]) && `+${gains[latest]}`,
  }));
}

/** Those who may stand on a race's podium: nobody gets there without a move. @param {Race} race */
export function racePlaces(race) {
  return raceLines(race).flatMap((line, index) => {
    const { moves, outcome, progress } = race.standings[index];
    if (!moves) return [];
    return outcome === "won"
      ? line
      : { ...line, figure: shortProgress(progress, variantOf(race.variant)) };
  });
}

/** @param {Tournament} tournament @returns {Line[]} */
export function tournamentPlaces({ standings }) {
  return standings
    .filter(({ points }) => points)
    .map((standing) => ({ ...standing, figure: pointCount(standing.points) }));
}

// The part of words.js that the home page and a plain game's table use. It is apart so that a
// first visit needn't fetch the rest.

import { caveat, outcomeName, raceTime } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { variantName } from "../net/api.js";
import { titles } from "../net/contests.js";

/** Whether the server seated its two players: in a duel, or a race against the house bot. @param {ListedRace} race */
export function isDuel({ kind }) {
  return kind === "duel" || kind === "house";
}

/** A round's name, without its tournament's title. @param {ListedRace} race */
export function roundName({ round, title }) {
  const number = round ?? 0;
  return title ? t("Round {number}: {title}", { number, title }) : t("Round {number}", { number });
}

/** @param {ListedRace} race */
export function raceName(race) {
  const { title, kind, variant, tournament } = race;
  if (tournament) return [roundName(race), titles.get(tournament)].filter(Boolean).join(" · ");
  const game = variantName(variant);
  if (kind === "house") return t("{game} against the house bot", { game });
  if (kind === "duel") return t("{game} duel", { game });
  return title ?? (kind === "daily" ? t("Daily race") : t("{game} race", { game }));
}

/** The leader, if theirs is a clean, confirmed win. @param {Race} race */
export function cleanLeader({ standings: [first] }) {
  return first?.outcome === "won" && !caveat(first) ? first : null;
}

/** A game's standing, if it is among those sent. @param {RaceView} view @param {string} game */
export function standingOf({ race, you }, game) {
  return [...race.standings, you].find((one) => one?.game === game) ?? null;
}

/** A winner's time, or how the game stands. @param {Result & {moves?: number, player?: Player}} result @param {string[]} [absent] the ids of the entrants who are away */
export function resultOf({ outcome, elapsed_ms, moves, player }, absent) {
  if (player && absent?.includes(player.id))
    return tContext("a player who has left the page", "Away");
  if (outcome === "won") return raceTime(elapsed_ms ?? 0);
  if (moves === 0) return outcome ? t("Didn't play") : t("No move yet");
  return outcomeName(outcome);
}

// What is true of a race or a standing, and how every page says it.

import { h } from "../lib/dom.js";
import { count, outcomeName, raceTime } from "../lib/format.js";
import { variantName } from "../net/api.js";
import { now } from "../net/link.js";
import { isMe } from "../net/session.js";
import { icon } from "../ui/icons.js";

/** @param {ListedRace} race */
export function isOver({ state }) {
  return state === "finished" || state === "cancelled";
}

/** @param {ListedRace} race */
export function isHosting({ host }) {
  return Boolean(host && isMe(host));
}

/** Of the countdown; never 0, since the deal is a moment behind the clock. @param {ListedRace} race */
export function secondsToGo({ starts_at }) {
  return Math.max(1, Math.ceil(((starts_at ?? 0) - now()) / 1000));
}

/** @param {ListedRace} race */
export function raceName({ title, kind, variant }) {
  return title ?? (kind === "daily" ? "Daily race" : `${variantName(variant)} race`);
}

/** Where a race's standings are. Without the query, an entrant would be sent to their game. @param {ListedRace} race */
export function raceAddress({ id, kind, variant, date, state }) {
  if (kind === "daily") return `/daily/${variant}?date=${date}`;
  return state === "running" ? `/race/${id}?standings` : `/race/${id}`;
}

/** How many are on the board that a bot, or a person, is ranked on. @param {Race} race @param {boolean} bot */
export function boardSize({ kind, ranked, ranked_bots }, bot) {
  return bot && kind === "daily" ? ranked_bots : ranked;
}

/** The leader, if theirs is a win without help. @param {Race} race */
export function cleanLeader({ standings: [first] }) {
  return first?.outcome === "won" && !first.assisted ? first : null;
}

/** A game's standing, if it is among those sent. @param {RaceView} view @param {string} game */
export function standingOf({ race, you }, game) {
  return [...race.standings, you].find((one) => one?.game === game) ?? null;
}

/** A winner's time, or how the game stands. @param {Result} result */
export function resultOf({ outcome, elapsed_ms }) {
  return outcome === "won" ? raceTime(elapsed_ms ?? 0) : outcomeName(outcome);
}

/** The mark of a game that had help. @param {Partial<Standing>} standing */
export function assistance({ assisted, hints, outcome }) {
  const why = hints ? count(hints, "hint") : "inhuman pace";
  const words = outcome === "won" ? `Assisted: ${why}` : why;
  return assisted && h("small", { class: "aid", title: words }, icon("hint"), h("span", "", words));
}

/** @param {ListedRace} race */
export function whyCancelled({ reason }) {
  /** @type {Record<string, string>} */
  const reasons = {
    host: " by its host",
    empty: ": everybody left before the deal",
    lapsed: ": nobody started it within a day",
  };
  return `was cancelled${reasons[reason ?? ""] ?? ""}.`;
}

/** Why a game was stopped, or its player has no standing. @param {Game} game @param {RaceView} view */
export function whatHappened(game, view) {
  if (isMe(game.player) && view.barred) return view.barred;
  const ended = game.outcome === "stopped" && view.race.reason === "host";
  return ended && standingOf(view, game.id) ? "The host ended the race." : "";
}

// Races as rows: the lobby's, and a player's own.

import { roleIn } from "../contest/roles.js";
import { playerCount, roleName } from "../contest/words.js";
import { h } from "../lib/dom.js";
import { moment, span, verdict } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { variantName } from "../net/api.js";
import { pagedList } from "../profile/paged-list.js";
import { nameOf, titleName } from "../ui/names.js";
import { linkRow, panel } from "../ui/parts.js";
import { ownRaces } from "./own.js";
import { isDuel, isOver, isPlainRace, raceAddress, raceName } from "./words.js";

/** @import { Child } from "../lib/dom.js" */

/** The house bot's paces. @type {Record<string, string>} */
const PACES = { easy: t("easy pace"), fair: t("fair pace"), quick: t("quick pace") };

/** @param {ListedRace} race */
function stateTag({ state, locked, tournament }) {
  if (state !== "open") return h("span", "tag watch", tContext("being played now", "Live"));
  if (tournament) return h("span", "tag", tContext("a round that hasn't started", "Waiting"));
  return locked
    ? h("span", "tag", tContext("a race that nobody new can join", "Locked"))
    : h("span", "tag open", tContext("a race that can be joined", "Open"));
}

/** @param {ListedRace} race @param {Child[]} notes @param {Child} end */
function row(race, notes, end) {
  const game = (race.title || race.tournament) && variantName(race.variant);
  const address = isOver(race) ? raceAddress(race) : `/race/${race.id}`;
  const name = h("span", "whole-names", titleName(raceName(race)));
  return linkRow(address, name, [game, ...notes], end);
}

/** @param {ListedRace} race */
export function lobbyRow(race) {
  const { host, time_limit_ms, entrants, late, locked } = race;
  const notes = [
    host && nameOf(host),
    span(time_limit_ms),
    playerCount(entrants),
    race.tournament ? t("members only") : late && !locked && t("late entry"),
  ];
  return row(race, notes, stateTag(race));
}

/** @param {PlayedRace} played @param {string} player */
function playedRow(played, player) {
  const { race, outcome, assisted } = played;
  const terms = isDuel(race)
    ? [race.pace && PACES[race.pace]]
    : [
        playerCount(race.entrants),
        roleName(roleIn(race, player)),
        race.audience === "link" && t("link only"),
      ];
  const notes = [
    race.starts_at ? moment(race.starts_at) : null,
    ...terms,
    assisted && t("assisted"),
  ];
  const unplayed =
    race.state === "cancelled"
      ? tContext("a race or a round", "Cancelled")
      : tContext("a race or a round", "Finished");
  const result = h(
    "span",
    outcome === "won" ? "verdict strong" : "verdict muted",
    outcome ? verdict(played) : unplayed,
  );
  return row(race, notes, isOver(race) ? result : stateTag(race));
}

/**
 * The races that a player has hosted or entered, a page at a time. Hidden if there are none.
 * @param {string} title
 * @param {string} player
 * @param {number} size of a page
 * @param {AbortSignal} signal
 */
export function playedRaces(title, player, size, signal) {
  const element = panel(title);
  element.hidden = true;
  /** @param {PlayedRace[]} races @param {boolean} none */
  function draw(races, none) {
    element.hidden = none;
    return races.map((one) => playedRow(one, player));
  }
  const reload = pagedList(element, player, "races", size, draw, signal);
  ownRaces.changed.listen(([{ race, you }, before]) => {
    const changed =
      race.state !== before?.race.state ||
      !you !== !before.you ||
      roleIn(race, player) !== roleIn(before.race, player);
    if (changed && isPlainRace(race)) reload();
  }, signal);
  return element;
}

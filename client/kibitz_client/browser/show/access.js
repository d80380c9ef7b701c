// What a viewer may be shown of a race. The server has the last word on cards.

import { isWaitingRun } from "../duel/words.js";
import { caveat } from "../lib/format.js";
import { t } from "../lib/language.js";
import { hasOwnClocks, isDuel } from "../race/words.js";

/** Whether its games began at different times. @param {ListedRace} race */
export function onOwnClocks(race) {
  return hasOwnClocks(race) || race.opener !== null;
}

/** @param {RaceView} view */
export function seesCards({ race, you }) {
  if (race.state === "finished") return true;
  if (isDuel(race)) return false;
  const won = you?.outcome === "won";
  if (race.kind === "daily") return won && !caveat(you) && !you.player.bot;
  return won || race.boards === "open";
}

/** @param {RaceView} view */
export function isRacing({ race, you }) {
  return race.state === "running" && you !== null && !you.outcome;
}

/** Why there is nothing to show, as a heading and a sentence, or else null. @param {RaceView} view @param {Standing[]} shown */
export function whyNoShow(view, shown) {
  const { race, you } = view;
  if (race.state === "cancelled")
    return [t("This race was cancelled"), t("There is nothing to show.")];
  if (isRacing(view))
    return [
      t("You are still racing"),
      t("You can watch your rivals here once your game has ended."),
    ];
  // A visitor may be the one who takes a waiting run, so they aren't told how it went.
  if (isWaitingRun(race) && !you)
    return [t("This run is waiting for a rival"), t("It appears here once somebody races it.")];
  if (shown.length) return null;
  return race.state === "finished"
    ? [t("Nobody played in this race"), t("There is nothing to show.")]
    : [t("Nobody has begun yet"), t("The games appear here as soon as they are dealt.")];
}

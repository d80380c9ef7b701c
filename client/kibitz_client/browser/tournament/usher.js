// Takes a member to a live round, and back to the tournament afterwards.

import { announce } from "../lib/notices.js";
import { later } from "../lib/signals.js";
import { isOver, isUnderWay, raceName } from "../race/words.js";
import { go } from "../ui/router.js";

const RESULT_SHOWN_MS = 5000;

/** Each call is made once, so that whoever then goes elsewhere is left there. @type {Set<string>} */
const made = new Set();

/** Call the player to a round's countdown, and again to its deal. @param {RaceView} view */
export function usher({ race, you }) {
  if (!you || you.outcome || !isUnderWay(race)) return;
  const round = `/race/${race.id}`;
  const address = you.game ? `/game/${you.game}` : round;
  if (made.has(address)) return;
  made.add(address);
  const here = location.pathname;
  // The round's own page deals the player in, and the room must never see their cards.
  if (here === address || here === round || here.endsWith("/screen")) return;
  go(address);
  announce(`${raceName(race)} ${you.game ? "has begun" : "is about to begin"}.`);
}

/** Gives the function to show a race to. Once a round is over it leaves for the tournament, unless the page is left first. @param {AbortSignal} signal */
export function escortBack(signal) {
  let leaving = false;
  return (/** @type {ListedRace} */ race) => {
    if (leaving || !race.tournament || !isOver(race)) return;
    leaving = true;
    later(RESULT_SHOWN_MS, () => go(`/tournament/${race.tournament}`), signal);
  };
}

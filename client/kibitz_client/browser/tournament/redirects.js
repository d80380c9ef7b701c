// Takes a member to a live round, and back to the tournament afterwards.

import { later } from "../lib/signals.js";
import { isOver, isUnderWay } from "../race/words.js";
import { go } from "../ui/router.js";

const RESULT_SHOWN_MS = 5000;

/** The addresses that the player has been sent to. Each is used once, so a player who then goes elsewhere is left there. @type {Set<string>} */
const visited = new Set();

/** Take the player to a round's countdown, and later to their game in it. @param {RaceView} view */
export function goToLiveRound({ race, you }) {
  if (!you || you.outcome || !isUnderWay(race)) return;
  const round = `/race/${race.id}`;
  const address = you.game ? `/game/${you.game}` : round;
  if (visited.has(address)) return;
  visited.add(address);
  const here = location.pathname;
  // The round's own page opens the game itself, and a big screen must never show the player's
  // cards.
  if (here === address || here === round || here.endsWith("/screen")) return;
  if (document.documentElement.classList.contains("overlay")) return; // Nor must a stream.
  go(address);
}

/** Gives a function to call with each view of a race. Once a round is over, it goes to the tournament's page, unless this page is left first. @param {AbortSignal} signal */
export function returnAfterRound(signal) {
  let leaving = false;
  return (/** @type {ListedRace} */ race) => {
    if (leaving || !race.tournament || !isOver(race)) return;
    leaving = true;
    later(RESULT_SHOWN_MS, () => go(`/tournament/${race.tournament}`), signal);
  };
}

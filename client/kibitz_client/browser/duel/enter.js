// Going to a duel that the server has just made.

import { rememberLevel } from "../deal/variants.js";
import { choose } from "../lib/storage.js";
import { go } from "../ui/router.js";
// It must be running before the duel's first view comes, to follow the duel on every page and tab.
import "../race/own.js";

/** Go to the player's game, or to the countdown if it isn't dealt yet. @param {RaceView} view */
export function enterDuel({ race, you }) {
  choose({ variant: race.variant });
  rememberLevel(race.variant);
  go(you?.game ? `/game/${you.game}` : `/race/${race.id}`);
}

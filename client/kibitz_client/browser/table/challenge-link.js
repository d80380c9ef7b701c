// The button that turns a finished game into a challenge for a friend.

import { readChallenge } from "../duel/attempts.js";
import { shareChallenge } from "../duel/challenge-share.js";
import { button } from "../ui/controls.js";

/** @import { Table } from "./table.js" */

/** Offer it only once the game's deal is revealed. @param {Table} table */
export function challengeButton({ game, signal }, kind = "") {
  const share = async () => shareChallenge(await readChallenge({ game: game.id }, signal));
  return button("Challenge", share, { icon: "flag", kind });
}

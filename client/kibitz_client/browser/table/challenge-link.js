// The button that turns a finished game into a challenge for a friend.

import { readChallenge } from "../duel/attempts.js";
import { tContext } from "../lib/language.js";
import { button } from "../ui/controls.js";

/** @import { Table } from "./table.js" */

/** Offer it only once the game's deal is revealed. @param {Table} table */
export function challengeButton({ game, signal }, kind = "") {
  async function share() {
    // The import comes second, once the link is known to be up, since a failed one is never retried.
    const challenge = await readChallenge({ game: game.id }, signal);
    const { shareChallenge } = await import("../duel/challenge-share.js");
    if (!signal.aborted) shareChallenge(challenge);
  }
  return button(tContext("a button that challenges a friend", "Challenge"), share, {
    icon: "flag",
    kind,
  });
}

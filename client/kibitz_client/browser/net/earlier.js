// The tokens that this browser held before its present one. Each may be the only way to a player:
// a server that doesn't know one today may only be running on another database.

import { tPlural } from "../lib/language.js";
import { Topic } from "../lib/signals.js";
import { recallObject, remember } from "../lib/storage.js";

/**
 * @typedef {object} Earlier
 * @property {string} token
 * @property {Player} [player] whose it is, if this browser still knows
 * @property {boolean} refused whether the server turned it away, and so it wasn't left by choice
 * @property {string} [audience] a choice of who may watch that the server has yet to be told
 */

const MOST_KEPT = 10;

/** @type {Topic<void>} */
export const earlierChanged = new Topic();
addEventListener("storage", ({ key }) => key === "kibitz.earlier" && earlierChanged.emit());

/** The latest first. @returns {Earlier[]} */
export function earlier() {
  return Object.values(recallObject("earlier")).filter((one) => one?.token);
}

/** @param {Earlier[]} kept */
function save(kept) {
  remember("earlier", kept.length ? JSON.stringify(kept) : null);
  earlierChanged.emit();
}

/** @param {string} token */
export function forget(token) {
  save(earlier().filter((one) => one.token !== token));
}

/** Another tab may have just set the same token aside, and cleared the note of whose it is. @param {Earlier} latest */
export function keepAsEarlier(latest) {
  const player = latest.player ?? earlier().find((one) => one.token === latest.token)?.player;
  save([{ ...latest, player }, ...earlier().filter((one) => one.token !== latest.token)]);
}

/**
 * Call this before setting another token aside. If the list is full, it forgets a token whose
 * player also has a later one here. If there is none it throws, and the person chooses.
 * @param {string | undefined} present the id of the player whose token is about to be set aside
 */
export function makeRoom(present) {
  const kept = earlier();
  if (kept.length < MOST_KEPT) return;
  const ids = [present, ...kept.map(({ player }) => player?.id)];
  const spare = kept.findLast(({ player }, at) => player && ids.indexOf(player.id) <= at);
  if (!spare)
    throw new Error(
      tPlural(
        {
          one: "This browser already keeps {n} earlier player. Forget one on your own page first.",
          other:
            "This browser already keeps {n} earlier players. Forget one on your own page first.",
        },
        MOST_KEPT,
      ),
    );
  forget(spare.token);
}

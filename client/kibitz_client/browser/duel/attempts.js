// Playing against a game that has ended. The server knows of no tie between the two games, so this
// browser remembers it. That also keeps a private game's key out of the new game's address.

import { openGame, startPractice } from "../deal/start.js";
import { linkTo } from "../lib/site.js";
import { keysUnder, recallObject, remember } from "../lib/storage.js";
import { get } from "../net/api.js";
import { isMe, me } from "../net/session.js";

/** Names a challenge. A private game's has a key. @typedef {{game: string, key?: string | null}} Source */
/** `id` is the game that `player` began against the source. @typedef {Source & {id: string, player: string, at: number}} Attempt */

const PREFIX = "attempt.";
const MOST_KEPT = 100;

/** @param {Source} source */
function keyQuery({ key }) {
  return key ? `?key=${encodeURIComponent(key)}` : "";
}

/** @param {Source} source */
export function challengeLink(source) {
  return linkTo(`/beat/${source.game}${keyQuery(source)}`);
}

/** @param {Source} source @param {AbortSignal} signal @returns {Promise<Challenge>} */
export function readChallenge(source, signal) {
  return get(`/games/${source.game}/challenge${keyQuery(source)}`, signal);
}

/** The latest first. @returns {Attempt[]} */
function attempts() {
  return keysUnder(PREFIX)
    .map(recallObject)
    .sort((one, other) => other.at - one.at);
}

/** What one of the player's games was played against, if anything. @param {Game} game @returns {Attempt | null} */
export function attemptAt({ id, player }) {
  const attempt = recallObject(PREFIX + id);
  return attempt.game && isMe(player) ? attempt : null;
}

/** The player's latest game against this one, if they have begun any. @param {string} game */
export function latestAttempt(game) {
  return attempts().find((one) => one.game === game && one.player === me.value?.id);
}

/** Deal the challenge's cards on its terms, and go to the table. @param {Challenge} challenge @param {AbortSignal} signal */
export async function acceptChallenge(challenge, signal) {
  const { game, key, deal, undo } = challenge;
  const dealt = await startPractice(challenge, { deal, undo }, signal);
  const attempt = { game, key, id: dealt.id, player: dealt.player.id, at: dealt.started_at };
  for (const { id } of attempts().slice(MOST_KEPT - 1)) remember(PREFIX + id, null);
  remember(PREFIX + dealt.id, JSON.stringify(attempt));
  openGame(dealt);
}

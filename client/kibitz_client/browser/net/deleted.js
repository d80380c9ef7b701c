// Finding out that a player has been deleted, and clearing this browser of them.
//
// A refused token is usually kept, since the server may only be running on another database. A
// deleted player's profile says that they were deleted, which no other database would.

import { choose, keysUnder, recall, recallObject, remember } from "../lib/storage.js";
import { audience } from "./audience.js";
import { earlierTokens } from "./cookie.js";
import { earlier, forget } from "./earlier.js";
import { noAnswer, refusalOf } from "./refusal.js";

/** What is stored for the browser, and not for its player. */
const BROWSERS_OWN = ["token", "settings", "earlier"];

/** Throws a temporary Refusal if there is no answer. @param {string} path @param {RequestInit} [options] */
async function answer(path, options) {
  const response = await fetch(path, options).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (body?.retry_ms) throw await refusalOf(body);
  if (!response || response.status >= 500) throw noAnswer();
  return body;
}

/** @param {Player} player */
export async function isDeleted({ id }) {
  return (await answer(`/api/players/${id}/games?limit=1`))?.reason === "player_deleted";
}

/**
 * Each of the browser's tabs may do this. If it throws, it can be done again.
 * @param {Player} player
 * @param {string | null} stored the token that was in storage when their deletion was suspected
 */
export async function erase({ id }, stored) {
  const replaced = () => Boolean(recall("token")) && recall("token") !== stored;
  for (const one of earlier()) if (one.player?.id === id || one.token === stored) forget(one.token);
  if (replaced()) return;
  // The cookie goes first. While the token is here, a failure leads back to this point.
  const headers = { "Kibitz-Earlier": earlierTokens() };
  await answer("/api/cookie?forget=true", { method: "POST", headers });
  if (replaced()) return;
  // As after a sign-out, the next player's games are no more public than this one's.
  if (audience.value !== "public") choose({ audience: audience.value });
  remember("token", "");
  for (const key of keysUnder("")) {
    const owner = recallObject(key).player ?? id; // An earlier player may have moves waiting.
    if (owner === id && !BROWSERS_OWN.includes(key)) remember(key, null);
  }
}

// Who this browser is. A visitor becomes a player only on first doing something that needs one.

import { t } from "../lib/language.js";
import { Topic, Value } from "../lib/signals.js";
import { choose, recall, recallObject, remember, savedSettings } from "../lib/storage.js";
import { audience, narrowest, noteAudience, sendPendingAudience } from "./audience.js";
import { adoptLanguage } from "./chosen-language.js";
import { deviceLabel, keepCookie, readCookie } from "./cookie.js";
import { earlier, forget, keepAsEarlier, makeRoom } from "./earlier.js";
import { ask, connect, drop, keepTrying, pushes, send } from "./link.js";
import { Refusal } from "./refusal.js";

export const me = new Value(/** @type {Player | null} */ (null));
/** Whether the server has said that the player is a moderator. */
export const moderator = new Value(false);
/** The player changed under an open page. @type {Topic<void>} */
export const switched = new Topic();
/** The server knows a token again that it had turned away, so its player is back. @type {Topic<Player>} */
export const returned = new Topic();
/** The server's refusal of our token, for as long as we hold that token. */
export const tokenRefusal = new Value(/** @type {Refusal | null} */ (null));
/** Whether this page has seen its player deleted, and has had no other since. */
export const deleted = new Value(false);

/** The ids of the player's unfinished contests: those in the latest greeting, duels found since, and any that other tabs have announced. */
export const unfinished = {
  race: new Value(/** @type {string[]} */ ([])),
  tournament: new Value(/** @type {string[]} */ ([])),
};
const tabs = new BroadcastChannel("kibitz.contests");

/** Tell the other tabs of a contest that the player has just created or joined. @param {keyof typeof unfinished} kind @param {string} id */
export function tellTabs(kind, id) {
  tabs.postMessage({ kind, id });
}

/** @param {keyof typeof unfinished} kind @param {string} id */
function addUnfinished(kind, id) {
  const ids = unfinished[kind];
  if (!ids.value.includes(id)) ids.set([...ids.value, id]);
}

let greeted = false;
/** A deletion is announced only once the greeting has closed the page that the player was on. */
let justDeleted = false;
/** The token that the socket signed in with, in case storage is wiped under an open page. @type {string | null} */
let socketToken = null;
/** The request for the cookie, which is made while the first socket opens to save a round trip. @type {ReturnType<typeof readCookie> | null} */
let cookieRequest = null;

export function token() {
  return recall("token") || socketToken;
}

/** Whose the token was when the server last knew it. @returns {Player | undefined} */
export function lastKnownPlayer() {
  const player = recallObject("player");
  return player.id ? player : undefined;
}

/** Use this token from now on, and discard the present one. @param {string} latest empty to be a newcomer, whatever the cookie says */
export function overwriteToken(latest) {
  const waiting = earlier().find((one) => one.token === latest)?.audience;
  if (waiting) choose({ audience: narrowest(waiting, savedSettings().audience) });
  remember("token", latest);
  remember("nextToken", null);
  forget(latest);
  socketToken = latest || null;
  if (latest) keepCookie(latest);
}

/** Use this token from now on, and keep the present one among the earlier ones. @param {string} latest @param {boolean} [refused] whether the server has turned the present one away */
export function switchToken(latest, refused = Boolean(tokenRefusal.value)) {
  const about = { player: lastKnownPlayer(), refused, audience: savedSettings().audience };
  for (const one of [recall("nextToken"), token()])
    if (one && one !== latest) keepAsEarlier({ token: one, ...about });
  remember("player", null);
  overwriteToken(latest);
}

/** Become a newcomer after a token was refused. The choice of who may watch carries over, so that no game is more public than before. */
export function startAfresh() {
  makeRoom(lastKnownPlayer()?.id);
  switchToken("");
  choose({ audience: audience.value });
  tokenRefusal.set(null);
}

/** @param {Player} player */
export function isMe(player) {
  return player.id === me.value?.id;
}

export function openSession() {
  if (recall("token") === null) {
    cookieRequest = readCookie();
    cookieRequest.catch(() => {});
  }
  connect(greet);
  tabs.onmessage = ({ data }) => addUnfinished(data.kind, data.id);
  // A duel may be found just as the player cancels the search, when no page is waiting for it.
  pushes.listen((push) => {
    if (push.type !== "duel") return;
    addUnfinished("race", push.race.id);
    tellTabs("race", push.race.id);
  });
  addEventListener("storage", ({ key }) => {
    if (key === "kibitz.token") drop();
    const known = key === "kibitz.player" && lastKnownPlayer();
    if (known && isMe(known) && known.name !== me.value?.name) me.set(known);
  });
  me.listen((player) => {
    if (!player) return;
    remember("player", JSON.stringify(player));
    deleted.set(false);
  });
}

async function greet() {
  const before = me.value?.id;
  socketToken = null;
  // A greeting reads the server's clock, and for a visitor so does a ping.
  const [player] = await Promise.all([recognise(), token() || send("ping")]);
  me.set(player);
  if (greeted && player?.id !== before) switched.emit();
  greeted = true;
  if (justDeleted && !player) deleted.set(true);
  justDeleted = false;
}

/** If the browser has wiped its storage, put back the tokens from the cookie. */
async function restoreFromCookie() {
  const asked = cookieRequest;
  cookieRequest = null;
  if (recall("token") !== null) return;
  const cookie = await (asked ?? readCookie());
  if (recall("token") !== null) return;
  // A deleted player leaves no token, and the browser doesn't become an earlier player unasked.
  const refused = Boolean(cookie.token);
  for (const one of cookie.earlier.reverse()) keepAsEarlier({ token: one, refused });
  if (cookie.token || cookie.earlier.length) remember("token", cookie.token ?? "");
}

/** Say hello with a token. A lasting refusal is returned, and only a temporary one is thrown. @param {string} offered */
function tryToken(offered) {
  return send("hello", { token: offered }).catch((error) => {
    if (error instanceof Refusal && !error.temporary) return error;
    throw error;
  });
}

/**
 * If the server doesn't know our token, it may know the one that was to replace it, or one that it
 * turned away while it ran on another database.
 * @param {string | null} stored
 * @returns {Promise<Replies["hello"] | Refusal | null>}
 */
async function signIn(stored) {
  const answer = stored ? await tryToken(stored) : null;
  if (answer && !(answer instanceof Refusal && answer.code === "unauthenticated")) return answer;
  const next = recall("nextToken");
  for (const other of [next, ...earlier().map((one) => one.refused && one.token)]) {
    const reply = other && (await tryToken(other));
    if (!reply || reply instanceof Refusal) continue;
    if (stored !== recall("token")) return reply; // Another tab has got there first.
    if (other === next) overwriteToken(reply.token);
    else {
      switchToken(reply.token, true);
      returned.emit(reply.player);
    }
    return reply;
  }
  return answer;
}

/** If this player has been deleted, clear the browser of them. @param {Player | null | undefined} player @param {string | null} stored */
async function eraseIfDeleted(player, stored) {
  if (!player) return;
  const deletion = await import("./deleted.js").catch(() => null);
  if (!(await deletion?.isDeleted(player))) return;
  await deletion?.erase(player, stored);
  for (const ids of Object.values(unfinished)) ids.set([]);
  justDeleted = true;
}

/** @returns {Promise<Player | null>} */
async function recognise() {
  await restoreFromCookie();
  const stored = recall("token");
  const answer = await signIn(stored);
  // With no token left, another tab may have been the first to hear of a deletion.
  if (!answer && !justDeleted) await eraseIfDeleted(me.value, stored);
  moderator.set(!(answer instanceof Refusal) && Boolean(answer?.moderator));
  if (answer instanceof Refusal) {
    if (answer.code === "unauthenticated") await eraseIfDeleted(lastKnownPlayer(), stored);
    if (stored !== recall("token")) return recognise(); // It has just been replaced.
    await send("ping");
    tokenRefusal.set(answer);
    return null;
  }
  tokenRefusal.set(null);
  if (!answer) return null;
  socketToken = answer.token;
  keepCookie(socketToken);
  await Promise.all([sendPendingAudience(answer), adoptLanguage(answer)]);
  unfinished.race.set(answer.races);
  unfinished.tournament.set(answer.tournaments);
  return answer.player;
}

/** @param {string} [name] */
async function hello(name) {
  if (tokenRefusal.value?.code === "unauthenticated")
    throw new Error(
      t("You are signed out. Sign in again, or dismiss the notice to be a new player."),
    );
  const reply = await send("hello", { token: token(), name, device: deviceLabel() });
  if (!me.value) {
    switchToken(reply.token);
    await Promise.all([sendPendingAudience(reply), adoptLanguage(reply)]);
  }
  if (name) remember("named", reply.player.id);
  me.set(reply.player);
}

/** Who may watch the next game, as the server has it now. @param {AbortSignal} signal */
export async function readAudience(signal) {
  return me.value ? noteAudience(await ask("preferences", {}, signal)) : audience.value;
}

/** Whether the player has chosen, or accepted, a name in this browser. */
export function hasChosenName() {
  return recall("named") === me.value?.id;
}

/** @type {Promise<void> | null} */
let signingUp = null;

/**
 * As `ask`, making a player first if there is none.
 * @template {keyof Replies} Type
 * @param {Type} type
 * @param {object} fields
 * @param {AbortSignal} signal
 */
export function askAsPlayer(type, fields, signal) {
  return keepTrying(async () => {
    if (!me.value) {
      signingUp ??= hello().finally(() => {
        signingUp = null;
      });
      await signingUp;
    }
    return send(type, fields);
  }, signal);
}

/** @param {string} name @param {AbortSignal} signal */
export function rename(name, signal) {
  return keepTrying(() => hello(name), signal);
}

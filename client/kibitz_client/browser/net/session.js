// Who this browser is. A visitor becomes a player only on first doing something that needs one.

import { Topic, Value } from "../lib/signals.js";
import { recall, remember } from "../lib/storage.js";
import { keepCookie, readCookie } from "./cookie.js";
import { connect, drop, persist, Refusal, send } from "./link.js";

export const me = new Value(/** @type {Player | null} */ (null));
/** The player changed under an open page. @type {Topic<void>} */
export const switched = new Topic();
/** The server's refusal of our token, for as long as we hold that token. */
export const turnedAway = new Value(/** @type {Refusal | null} */ (null));

/** The ids of the player's own, as the latest greeting gave them and other tabs have added. */
export const unfinished = {
  races: new Value(/** @type {string[]} */ ([])),
  tournaments: new Value(/** @type {string[]} */ ([])),
};
const tabs = new BroadcastChannel("kibitz.unfinished");

/** Tell the other tabs of one that the player has just taken on. @param {keyof typeof unfinished} kind @param {string} id */
export function tellTabs(kind, id) {
  tabs.postMessage({ kind, id });
}

let greeted = false;
/** The token that the socket signed in with, in case storage is wiped under an open page. @type {string | null} */
let held = null;
/** Asked for beside the first socket, to save a round trip. @type {Promise<string | null> | null} */
let early = null;

export function token() {
  return recall("token") || held;
}

/** @param {string} latest empty to be a newcomer, whatever the cookie says */
export function keep(latest) {
  remember("token", latest);
  remember("nextToken", null);
  held = latest || null;
  if (latest) keepCookie(latest);
}

/** Give up a token that was turned away. */
export function startAfresh() {
  keep("");
  turnedAway.set(null);
}

/** @param {Player} player */
export function isMe(player) {
  return player.id === me.value?.id;
}

export function openSession() {
  if (recall("token") === null) {
    early = readCookie();
    early.catch(() => {});
  }
  connect(greet);
  tabs.onmessage = ({ data }) => {
    const ids = unfinished[/** @type {keyof typeof unfinished} */ (data.kind)];
    if (!ids.value.includes(data.id)) ids.set([...ids.value, data.id]);
  };
  addEventListener("storage", ({ key }) => key === "kibitz.token" && drop());
}

async function greet() {
  const before = me.value?.id;
  held = null;
  // A greeting reads the server's clock, and for a visitor so does a ping.
  const [player] = await Promise.all([recognise(), token() || send("ping")]);
  me.set(player);
  if (greeted && player?.id !== before) switched.emit();
  greeted = true;
}

/** @returns {Promise<Player | null>} */
async function recognise() {
  const [stored, asked] = [recall("token"), early];
  early = null;
  try {
    const offered = stored ?? (await (asked ?? readCookie()));
    const reply = offered ? await send("hello", { token: offered }) : null;
    turnedAway.set(null);
    if (!offered || !reply) return null;
    if (recall("token") === null) remember("token", offered);
    held = offered;
    keepCookie(offered);
    unfinished.races.set(reply.races);
    unfinished.tournaments.set(reply.tournaments);
    return reply.player;
  } catch (error) {
    if (!(error instanceof Refusal) || error.passing) throw error;
    const next = error.code === "unauthenticated" && recall("nextToken");
    if (next && stored === recall("token")) keep(next);
    if (stored !== recall("token")) return recognise(); // It has just been replaced.
    await send("ping");
    turnedAway.set(error);
    return null;
  }
}

/** @param {string} [name] */
async function hello(name) {
  if (turnedAway.value?.code === "unauthenticated")
    throw new Error("You are signed out. Sign in again, or dismiss the notice to be a new player.");
  const reply = await send("hello", { token: token(), name });
  if (!me.value) keep(reply.token);
  if (name) remember("named", reply.player.id);
  me.set(reply.player);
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
  return persist(async () => {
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
  return persist(() => hello(name), signal);
}

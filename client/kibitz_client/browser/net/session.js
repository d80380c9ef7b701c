// Who this browser is. A visitor becomes a player only on first doing something that needs one.

import { randomKey } from "../lib/random.js";
import { Topic, Value } from "../lib/signals.js";
import { recall, remember } from "../lib/storage.js";
import { ask, connect, drop, persist, Refusal, SOCKET_URL, send } from "./link.js";

export const me = new Value(/** @type {Player | null} */ (null));
/** The player changed under an open page. @type {Topic<void>} */
export const switched = new Topic();
/** Why the server turned our token away. @type {Topic<string>} */
export const turnedAway = new Topic();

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

export function token() {
  return recall("token");
}

/** @param {string | null} latest */
function keep(latest) {
  remember("token", latest);
  remember("nextToken", null);
}

/** @param {Player} player */
export function isMe(player) {
  return player.id === me.value?.id;
}

export function openSession() {
  connect(greet);
  tabs.onmessage = ({ data }) => {
    const ids = unfinished[/** @type {keyof typeof unfinished} */ (data.kind)];
    if (!ids.value.includes(data.id)) ids.set([...ids.value, data.id]);
  };
  addEventListener("storage", ({ key }) => key === "kibitz.token" && drop());
}

async function greet() {
  const before = me.value?.id;
  const player = await recognise(token());
  if (!player) await send("ping");
  me.set(player);
  if (greeted && player?.id !== before) switched.emit();
  greeted = true;
}

/** @param {string | null} offered @returns {Promise<Player | null>} */
async function recognise(offered) {
  if (!offered) return null;
  try {
    const { player, races, tournaments } = await send("hello", { token: offered });
    unfinished.races.set(races);
    unfinished.tournaments.set(tournaments);
    return player;
  } catch (error) {
    if (!(error instanceof Refusal) || error.passing) throw error;
    const unknown = error.code === "unauthenticated";
    if (unknown && offered === token()) keep(recall("nextToken"));
    if (token() && token() !== offered) return recognise(token()); // It has just been replaced.
    turnedAway.emit(
      unknown ? "The server no longer knows your key, so you are signed out." : error.message,
    );
    return null;
  }
}

/** @param {string} [name] */
async function hello(name) {
  const reply = await send("hello", { token: token(), name });
  remember("token", reply.token);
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

/** The new token is drawn and saved here first, so a lost reply can't lock the player out. @param {AbortSignal} signal */
export async function replaceToken(signal) {
  const next = randomKey();
  remember("nextToken", next);
  await ask("token.replace", { token: next }, signal);
  keep(next);
}

/** Become the player with this token, having tried it on a socket of its own. @param {string} offered */
export async function adopt(offered) {
  await send("ping");
  const trial = new WebSocket(SOCKET_URL);
  /** @type {{type: string, code: string, message: string, player: Player}} */
  const reply = await new Promise((resolve, reject) => {
    trial.onopen = () => trial.send(JSON.stringify({ type: "hello", id: 1, token: offered }));
    trial.onmessage = ({ data }) => resolve(JSON.parse(data));
    trial.onclose = () => reject(new Error("The key couldn't be checked. Try again."));
  });
  trial.close();
  if (reply.code === "unauthenticated") throw new Error("This server doesn't know that key.");
  if (reply.type !== "ok") throw new Refusal(reply);
  keep(offered);
  drop();
  return reply.player;
}

// Following a game, its gallery or the lobby, across reconnections, until a signal aborts.

import { fold } from "../game/fold.js";
import { animated } from "../lib/dom.js";
import { later, restartable } from "../lib/signals.js";
import { ask, pushes, sendAndForget, state } from "./link.js";

/** @typedef {(error: unknown) => void} Failed */
/** `present` is whether the player is there, if that is known. @typedef {{watchers: number, present?: boolean}} Crowd */

const FINISH_STEP_MS = 45;
/** How many of the lobby's games the home page lists. Whatever follows the lobby over that page shares its subscription, and so asks for as many. */
export const LOBBY_ROWS = 12;

/** A connection has one subscription to each thing, which ends with its last follower. @type {Set<{subject: string}>} */
const followers = new Set();

/**
 * @template {"watch" | "gallery.watch" | "lobby.watch" | "player.watch" | "following.watch"} Type
 * @param {Type} type
 * @param {{game?: string, player?: string, top?: number}} fields
 * @param {(reply: Replies[Type]) => void} answered called again after each reconnection
 * @param {Failed} failed
 * @param {AbortSignal} signal
 */
export function subscribe(type, fields, answered, failed, signal) {
  const nextAttempt = restartable(signal);
  state.follow((value) => {
    const attempt = nextAttempt();
    if (value === "online") ask(type, fields, attempt).then(answered).catch(failed);
  }, signal);
  const leave = /** @type {keyof Replies} */ (type.replace("watch", "unwatch"));
  const follower = { subject: `${type} ${fields.game ?? fields.player}` };
  if (!signal.aborted) followers.add(follower);
  signal.addEventListener("abort", () => {
    followers.delete(follower);
    if (![...followers].some(({ subject }) => subject === follower.subject))
      sendAndForget(leave, { ...fields, top: undefined });
  });
}

/**
 * `changed` gets no event when the game arrives whole: at first, and after a reconnection.
 * @param {string} id
 * @param {{changed: (game: Game, event?: GameEvent) => void, crowd?: (crowd: Crowd) => void, failed: Failed}} on
 * @param {AbortSignal} signal
 */
export function followGame(id, on, signal) {
  /** @type {Game | null} */
  let latest = null;
  let latestAt = 0;
  /** The server pushes a crowd only if somebody is watching, and the push may come before the reply to `watch`. @type {Crowd} */
  let crowd = { watchers: 0 };
  /** A finish arrives all at once, and is shown card by card. @type {[Game, GameEvent | undefined, number][]} */
  const backlog = [];

  function advance() {
    const [game, event] = backlog[0];
    backlog.shift();
    if (backlog.length) later(backlog[0][2], advance, signal);
    on.changed(game, event);
  }

  /** @param {Game} game @param {GameEvent} [event] */
  function arrive(game, event) {
    const finishing = latest?.finishable && event?.at === latestAt && game.home > latest.home;
    const pause = finishing && animated() ? FINISH_STEP_MS : 0;
    latest = game;
    latestAt = event?.at ?? 0;
    if (backlog.push([game, event, pause]) > 1) return;
    if (pause) later(pause, advance, signal);
    else advance();
  }

  pushes.listen((push) => {
    if (push.type === "crowd" && push.game === id) {
      crowd = push;
      on.crowd?.(crowd);
    }
    if (push.type === "event" && push.game === id && latest && push.seq === latest.seq + 1) {
      arrive(fold(latest, push), push);
    }
  }, signal);

  /** @param {Replies["watch"]} reply */
  function answered({ game }) {
    arrive(game);
    on.crowd?.(crowd);
  }

  state.listen(() => {
    crowd = { watchers: 0 };
  }, signal);
  subscribe("watch", { game: id }, answered, on.failed, signal);
}

/** @param {string} id @param {{changed: (gallery: Gallery) => void, failed: Failed}} on @param {AbortSignal} signal */
export function followGallery(id, on, signal) {
  pushes.listen((push) => {
    if (push.type === "gallery" && push.gallery.game === id) on.changed(push.gallery);
  }, signal);
  subscribe("gallery.watch", { game: id }, ({ gallery }) => on.changed(gallery), on.failed, signal);
}

/**
 * @param {number} top how many games the page shows, and how many live races
 * @param {{changed: (lobby: Lobby) => void, failed: Failed}} on
 * @param {AbortSignal} signal
 */
export function followLobby(top, on, signal) {
  pushes.listen((push) => push.type === "lobby" && on.changed(push), signal);
  subscribe("lobby.watch", { top }, on.changed, on.failed, signal);
}

/** The ids of the lobby's games whose players are there, the featured one first. @param {Lobby} lobby */
export function bestFirst({ featured, games }) {
  const attended = games.filter(({ present }) => present).map(({ id }) => id);
  return [...new Set([featured ?? [], attended].flat())];
}

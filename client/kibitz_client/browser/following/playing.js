// What players are playing in public, across reconnections, and how that is shown.

import { h } from "../lib/dom.js";
import { tContext } from "../lib/language.js";
import { restartable } from "../lib/signals.js";
import { subscribe } from "../net/feeds.js";
import { pushes } from "../net/link.js";
import { watchFollowed } from "./list.js";

/** @import { Failed } from "../net/feeds.js" */

/** @param {string} player @param {{changed: (playing: Playing) => void, failed: Failed}} on @param {AbortSignal} signal */
export function watchPlayer(player, on, signal) {
  pushes.listen((push) => {
    if (push.type === "playing" && push.playing.player.id === player) on.changed(push.playing);
  }, signal);
  subscribe("player.watch", { player }, ({ playing }) => on.changed(playing), on.failed, signal);
}

/**
 * Everybody that this player follows, the latest first. If the server won't say what they are
 * playing, they are all given as not playing.
 * @param {(all: Playing[]) => void} changed
 * @param {AbortSignal} signal
 */
export function watchEveryFollowed(changed, signal) {
  const nextList = restartable(signal);
  /** @type {Player[]} */
  let players = [];
  /** @type {Map<string, Playing>} */
  let known = new Map();
  const tell = () =>
    changed(players.map((player) => known.get(player.id) ?? { player, game: null, race: null }));

  /** @param {{playing: Playing[]}} reply */
  function answered({ playing }) {
    known = new Map(playing.map((one) => [one.player.id, one]));
    tell();
  }

  pushes.listen((push) => {
    if (push.type !== "playing" || !known.has(push.playing.player.id)) return;
    known.set(push.playing.player.id, push.playing);
    tell();
  }, signal);
  // The server watches those who were followed when it was asked, so a new list needs a new request.
  watchFollowed((latest) => {
    const lifetime = nextList();
    if (!latest) return;
    players = latest;
    if (!players.length) return answered({ playing: [] });
    subscribe("following.watch", {}, answered, () => answered({ playing: [] }), lifetime);
    if (known.size) tell();
  }, signal);
}

/** A channel is right for any game: it shows a sealed one's progress, and outlasts one that has just ended. @param {Player} player */
export function channelAddress({ id }) {
  return `/player/${id}/tv`;
}

/** @param {Playing} playing one that has a game */
export function playingNote({ race }) {
  return h(
    "span",
    "",
    h("span", "tag watch", tContext("being played now", "Live")),
    " ",
    race
      ? tContext("what a player is doing", "Racing now")
      : tContext("what a player is doing", "Playing now"),
  );
}

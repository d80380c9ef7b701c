// Whom this player follows, kept the same as the server's list and in every tab.

import { restartable, Value } from "../lib/signals.js";
import { ask, state } from "../net/link.js";
import { askAsPlayer, me } from "../net/session.js";

/** The latest first, or null until the server has said. */
const followed = new Value(/** @type {Player[] | null} */ (null));
const tabs = new BroadcastChannel("kibitz.following");
const nextRead = restartable(new AbortController().signal);
/** The list is read only while something on the page shows it. */
let listeners = 0;
let owner = me.value?.id;

/** @param {Player[] | null} latest */
function keep(latest) {
  if (JSON.stringify(latest) !== JSON.stringify(followed.value)) followed.set(latest);
}

function read() {
  const attempt = nextRead();
  if (!listeners) return;
  if (!me.value) return keep([]);
  ask("following", {}, attempt).then(
    ({ following }) => keep(following),
    () => {}, // Only a device that is being signed out is refused.
  );
}

me.listen((player) => {
  if (player?.id === owner) return;
  // A visitor who has just become a player still follows nobody.
  if (owner) keep(null);
  owner = player?.id;
  read();
});
tabs.onmessage = read;
// Another device may have changed the list while this tab was offline or out of sight.
state.listen((link) => link === "online" && read());
document.addEventListener("visibilitychange", () => document.hidden || read());

/** Call `listener` now and at every change. It gets null while the list isn't known. @param {(players: Player[] | null) => void} listener @param {AbortSignal} signal */
export function watchFollowed(listener, signal) {
  if (signal.aborted) return;
  signal.addEventListener("abort", () => listeners--);
  if (!listeners++) read();
  followed.follow(listener, signal);
}

/** It is undefined while the list isn't known. @param {Player} player */
export function isFollowed(player) {
  return followed.value?.some(({ id }) => id === player.id);
}

/** Follow somebody, or stop. A visitor becomes a player by it. @param {Player} player @param {boolean} following */
export async function setFollowing(player, following) {
  // No page's signal ends this, so a press counts even if its page or dialog is then left.
  const lasting = new AbortController().signal;
  const reply = await askAsPlayer("follow", { player: player.id, following }, lasting);
  nextRead(); // A read that is under way may have been answered before this change.
  keep(reply.following);
  tabs.postMessage(null);
}

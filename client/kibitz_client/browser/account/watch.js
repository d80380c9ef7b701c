// The player's name, devices and recovery key, kept up to date for as long as something shows them.

import { restartable, Value } from "../lib/signals.js";
import { ask, pushes, sendAndForget, state } from "../net/link.js";
import { isMe, me } from "../net/session.js";

const account = new Value(/** @type {Devices | null} */ (null));
const nextAttempt = restartable(new AbortController().signal);
let listeners = 0;
let owner = me.value?.id;

/** @param {Devices} latest */
function keep(latest) {
  if (!listeners || !isMe(latest.player)) return;
  if (latest.player.name !== me.value?.name) me.set(latest.player);
  account.set(latest);
}

function subscribe() {
  const attempt = nextAttempt();
  if (!listeners || !me.value || state.value !== "online") return;
  ask("account.watch", {}, attempt).then(
    keep,
    () => {}, // Only a device that is being signed out is refused.
  );
}

function leave() {
  if (--listeners) return;
  nextAttempt();
  account.set(null);
  sendAndForget("account.unwatch");
}

pushes.listen((push) => push.type === "account" && keep(push));
state.listen(subscribe);
me.listen((player) => {
  if (player?.id === owner) return;
  owner = player?.id;
  account.set(null);
  subscribe();
});

/** Call `listener` now and at every change. It gets null for a visitor, and until the server has answered. @param {(account: Devices | null) => void} listener @param {AbortSignal} signal */
export function followAccount(listener, signal) {
  if (signal.aborted) return;
  signal.addEventListener("abort", leave);
  if (!listeners++) subscribe();
  account.follow(listener, signal);
}

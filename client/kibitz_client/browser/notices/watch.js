// Keeps a copy of the notices that the server holds for the player. Every player fetches this, so
// whatever shows them is fetched only once there is one.

import { restartable, Topic, Value } from "../lib/signals.js";
import { remember } from "../lib/storage.js";
import { ask, pushes, state } from "../net/link.js";
import { me } from "../net/session.js";
import { styled } from "../ui/router.js";

/** The server keeps no more than this. */
const KEPT = 50;

/** Oldest first. */
const stored = new Value(/** @type {Notice[]} */ ([]));
/** @type {Topic<Notice>} */
const arrived = new Topic();
const nextAttempt = restartable(new AbortController().signal);
/** @type {string | undefined} */
let player;
let fetched = false;

function askAgain() {
  const attempt = nextAttempt();
  if (!player || state.value !== "online") return;
  ask("notices.watch", {}, attempt).then(
    ({ notices }) => {
      notices.forEach(followName);
      keep(notices);
    },
    () => {}, // Only a device that is being signed out is refused.
  );
}

/** Take the name that a moderator has given the player. @param {Notice} notice one that has just come, since it has the name as it was when it was sent */
function followName({ kind, name }) {
  if (kind !== "renamed" || !name || !me.value || name === me.value.name) return;
  // Otherwise a made-up name would be asked for again, by a field that still holds the old one.
  remember("named", me.value.id);
  me.set({ ...me.value, name });
}

/** @param {Notice[]} notices @param {Notice} [pushed] the last of them, if it has only just happened */
function keep(notices, pushed) {
  stored.set(notices.slice(-KEPT));
  if (pushed) arrived.emit(pushed);
  if (fetched || !notices.length) return;
  fetched = true;
  styled("notices", import("./bell.js")).then(
    ({ showBell }) => showBell({ stored, arrived, askAgain }, pushed),
    () => {}, // It isn't worth interrupting a game for. The notices wait for the next visit.
  );
}

pushes.listen((push) => {
  if (push.type !== "notice") return;
  followName(push.notice);
  keep([...stored.value, push.notice], push.notice);
});
state.listen(askAgain);
me.follow((latest) => {
  if (latest?.id === player) return;
  player = latest?.id;
  keep([]);
  askAgain();
});

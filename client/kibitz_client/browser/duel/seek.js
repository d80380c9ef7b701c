// One seek for a duel, kept up across lost links until it is answered or cancelled.

import { restartable } from "../lib/signals.js";
import { ask, pushes, send, state } from "../net/link.js";
import { askAsPlayer, me } from "../net/session.js";

/**
 * Gives the duel, or null once a cancelled seek is known to have ended without one. The server may
 * make a duel just before it hears of the cancellation, and then that duel is given all the same.
 * @param {string} variant
 * @param {() => number} waitLeft how many more milliseconds to wait for a live rival
 * @param {AbortSignal} signal cancels the seek
 * @returns {Promise<RaceView | null>}
 */
export function seekDuel(variant, waitLeft, signal) {
  const unanswered = new AbortController();
  const nextAttempt = restartable(unanswered.signal);

  /** @param {AbortSignal} attempt */
  async function request(attempt) {
    // Signing up is a step of its own, so that no seek is sent after a cancellation during it.
    if (!me.value) await askAsPlayer("ping", {}, attempt);
    await ask("duel.seek", { variant, wait_ms: Math.ceil(waitLeft()) }, attempt);
  }

  /** @type {Promise<RaceView | null>} */
  const answer = new Promise((resolve, reject) => {
    if (signal.aborted) return resolve(null);
    function cancel() {
      nextAttempt();
      const ended = () => resolve(null);
      send("duel.unseek").then(ended, ended);
    }
    signal.addEventListener("abort", cancel, { signal: unanswered.signal });
    pushes.listen((push) => push.type === "duel" && resolve(push), unanswered.signal);
    // A seek ends with its connection, so each new connection needs its own.
    state.follow((link) => {
      const attempt = nextAttempt();
      if (link === "online" && !signal.aborted) request(attempt).catch(reject);
    }, unanswered.signal);
  });
  return answer.finally(() => unanswered.abort());
}

// Keeping something fresh that can only be fetched, when pushes say that it may have changed.

import { sleep } from "./signals.js";

/**
 * Gives a function that asks for `read` to run. Runs never overlap, and rest for `restMs` between
 * them. Whatever is asked for meanwhile becomes one more run, so the last change is never missed.
 * @param {() => Promise<unknown>} read
 * @param {number} restMs
 * @param {(error: unknown) => void} failed
 * @param {AbortSignal} signal
 */
export function rereading(read, restMs, failed, signal) {
  let [wanted, running] = [false, false];
  return async () => {
    wanted = true;
    if (running || signal.aborted) return;
    running = true;
    while (wanted) {
      wanted = false;
      await read().catch(failed);
      await sleep(restMs, signal);
    }
    running = false;
  };
}

// Keeping a moderator's view fresh. The server pushes nothing about reports, so it is read again.

import { every, later, restartable } from "../lib/signals.js";
import { state } from "../net/link.js";
import { acted } from "./acting.js";

/** @import { Child } from "../lib/dom.js" */
/** What a view can ask of its page: to be read again, or that and to be shown from its top. @typedef {{reload: () => void, turned: () => void}} Reloading */

const POLL_MS = 15_000;

/**
 * @param {(reloading: Reloading) => (signal: AbortSignal) => Promise<Child[]>} view gives the function that reads it
 * @param {{changed: (content: Child[]) => void, failed: (error: unknown) => void}} on
 * @param {AbortSignal} signal
 */
export function keepFresh(view, on, signal) {
  const nextRead = restartable(signal);
  const read = view({ reload, turned });

  /** A read takes the place of any that is under way, so an older answer is never drawn last. */
  function reload() {
    read(nextRead()).then(on.changed).catch(on.failed);
  }

  function turned() {
    scrollTo(0, 0);
    reload();
  }

  const reloadInView = () => state.value === "online" && !document.hidden && reload();
  acted.listen(reload, signal);
  state.listen(reloadInView, signal);
  document.addEventListener("visibilitychange", reloadInView, { signal });
  later(POLL_MS, () => every(POLL_MS, reloadInView, signal), signal);
  reload();
}

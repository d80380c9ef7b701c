// Agreeing with this browser's other tabs. None of it waits on a timer, since a hidden tab's timers
// may be a minute late.

import { keysUnder, recall, remember } from "./storage.js";

const CLAIM_KEPT_MS = 3_600_000;
/** Long enough for a change in storage to reach every tab. */
const LOCK_MS = 5000;
const IN_FRONT = "kibitz.in-front";

/**
 * Whether this tab is the first to claim a task, of all those that try. Over plain http there are
 * no locks, and two tabs that claim at the same instant may both succeed.
 * @param {string} task
 * @returns {Promise<boolean>}
 */
export function claim(task) {
  // Each claim has a key of its own, since two tabs that added to one list would lose an entry.
  function claimInStorage() {
    if (recall(`claimed.${task}`)) return false;
    for (const key of keysUnder("claimed."))
      if (Date.now() - Number(recall(key)) > CLAIM_KEPT_MS) remember(key, null);
    remember(`claimed.${task}`, String(Date.now()));
    return true;
  }
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(claimInStorage());
    navigator.locks
      .request(`kibitz.${task}`, { ifAvailable: true }, (lock) => {
        const first = Boolean(lock) && claimInStorage();
        resolve(first);
        return first && new Promise((release) => setTimeout(release, LOCK_MS));
      })
      .catch(() => resolve(claimInStorage())); // Locks are refused where storage is blocked.
  });
}

function isInFront() {
  return !document.hidden && document.hasFocus();
}

/** Whether the player is looking at this tab, or at another that has this module. */
export async function anyTabInFront() {
  if (isInFront()) return true;
  const locks = await navigator.locks?.query().catch(() => null);
  return Boolean(locks?.held?.some(({ name }) => name === IN_FRONT));
}

let leaveFront = () => {};

/** A tab holds a lock while it is in front. Unlike a mark in storage, that can't outlive the tab. */
function noteFront() {
  leaveFront();
  if (!isInFront()) return;
  const left = new Promise((resolve) => {
    leaveFront = () => resolve(null);
  });
  navigator.locks?.request(IN_FRONT, { mode: "shared" }, () => left).catch(() => {});
}

for (const type of ["focus", "blur"]) addEventListener(type, noteFront);
document.addEventListener("visibilitychange", noteFront);
noteFront();

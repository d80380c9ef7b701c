// Finds the notices whose news the page already gives, so that they needn't be counted.

import { within } from "../lib/signals.js";
import { races } from "../net/contests.js";
import { raceOnShow } from "../ui/race-on-show.js";

/** A race's page and result card say that its rematch is asked for, or cancelled. */
const SAID_OF_REMATCH = ["rematch", "race_cancelled"];
/** A tournament's page shows these of each round. It doesn't explain a removal from one. */
const SAID_OF_ROUND = ["race_finished", "race_cancelled"];
/** A page shows only the outcome of these, and not that somebody brought it about. */
const NEVER_SAID = ["retitled", "cohost"];

/** @param {string} id @param {AbortSignal} signal @returns {Promise<string | null>} */
async function rematchOf(id, signal) {
  const asking = within(signal);
  const rematch = await new Promise((resolve) => {
    const changed = (/** @type {RaceView} */ { race }) => resolve(race.rematch);
    races.follow(id, 0, { changed, failed: () => resolve(null) }, asking.signal);
  });
  asking.abort();
  return rematch;
}

/** Never settles if `signal` aborts while the server is being asked. @param {Notice[]} notices @param {AbortSignal} signal */
export async function onShow(notices, signal) {
  if (document.hidden) return [];
  const shown = raceOnShow.value;
  /** @param {Notice} notice */
  const mayBeRematch = ({ kind, race }) => SAID_OF_REMATCH.includes(kind) && race !== shown;
  // A notice doesn't name the race before a rematch, and may come sooner than that race's update.
  const rematch = shown && notices.some(mayBeRematch) && (await rematchOf(shown, signal));
  return notices.filter((notice) => {
    const { kind, race, tournament } = notice;
    if (NEVER_SAID.includes(kind)) return false;
    if (location.pathname === `/tournament/${tournament}`)
      return !race || SAID_OF_ROUND.includes(kind);
    return race && (race === shown || (race === rematch && mayBeRematch(notice)));
  });
}

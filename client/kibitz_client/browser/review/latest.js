// Fetching a review, and each better one while the server goes on searching.

import { sleep, within } from "../lib/signals.js";
import { get } from "../net/api.js";

/** A larger search may take minutes, so the waits between requests grow. */
const WAIT_MS = { first: 3000, most: 60_000 };
const BACK_OFF = 1.5;

/** @param {AbortSignal} signal */
async function untilVisible(signal) {
  if (!document.hidden) return;
  const waiting = within(signal);
  await new Promise((resolve) =>
    document.addEventListener("visibilitychange", resolve, { signal: waiting.signal }),
  );
  waiting.abort();
}

/**
 * Show the review, and show it again whenever it changes. It throws only if there is none to show.
 * @param {string} game
 * @param {(review: Review) => Promise<void>} show
 * @param {AbortSignal} signal
 */
export async function followReview(game, show, signal) {
  const fetchLatest = () => /** @type {Promise<Review>} */ (get(`/games/${game}/review`, signal));
  let shown = await fetchLatest();
  await show(shown);
  for (let wait = WAIT_MS.first; shown.searching; wait = Math.min(WAIT_MS.most, wait * BACK_OFF)) {
    await sleep(wait, signal);
    await untilVisible(signal);
    // What has been proved stays true, so a refusal only ends the asking.
    const latest = await fetchLatest().catch(() => ({ ...shown, searching: false }));
    if (JSON.stringify(latest) !== JSON.stringify(shown)) await show(latest);
    shown = latest;
  }
}

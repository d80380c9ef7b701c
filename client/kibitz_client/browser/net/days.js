// Following what changes at the server's midnight: the daily race, and a player's streak.

import { sleep, within } from "../lib/signals.js";
import { featured, get } from "./api.js";
import { races } from "./contests.js";
import { ask, now } from "./link.js";

/** How often to read a profile during a race game, since the streak may depend on a daily that runs past midnight. */
const WHILE_RACING_MS = 60_000;

/** It sleeps a second at a time, because timers stand still while a phone is asleep. @param {number} instant @param {AbortSignal} signal */
async function waitUntil(instant, signal) {
  do await sleep(1000, signal);
  while (now() < instant);
}

/**
 * Follow whichever race is today's.
 * @param {string} variant
 * @param {number} top
 * @param {import("./contests.js").Listener<RaceView>} on
 * @param {AbortSignal} signal
 */
export async function followDaily(variant, top, on, signal) {
  try {
    for (;;) {
      const { race } = await ask("daily", { variant, top: 0 }, signal);
      const today = within(signal);
      races.follow(race.id, top, on, today.signal);
      await waitUntil(race.closes_at ?? Infinity, signal);
      today.abort();
    }
  } catch (error) {
    on.failed?.(error);
  }
}

/** Read a profile now and each new day. Settles only by failing. @param {string} id @param {(profile: Profile) => void} changed @param {AbortSignal} signal */
export async function followProfile(id, changed, signal) {
  for (;;) {
    // The day's end is asked for before the profile, or midnight could pass unnoticed between the
    // two. It is awaited afterwards, since the daily's deal may take a while to prove.
    const midnight = ask("daily", { variant: featured, top: 0 }, signal).then(
      ({ race }) => race.closes_at ?? Infinity,
      () => Infinity,
    );
    /** @type {Profile} */
    const profile = await get(`/players/${id}`, signal);
    changed(profile);
    const racing = profile.games.some(({ race, outcome }) => race && !outcome);
    await waitUntil(Math.min(await midnight, racing ? now() + WHILE_RACING_MS : Infinity), signal);
  }
}

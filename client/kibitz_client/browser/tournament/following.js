// Following a changing few of a tournament's rounds.

import { within } from "../lib/signals.js";
import { followRace } from "../net/races.js";

/**
 * Gives the function that says which rounds to follow from now on.
 * @param {(view: RaceView) => void} changed
 * @param {AbortSignal} signal
 * @param {(race: ListedRace) => number} [top] how many standings each needs
 */
export function followRounds(changed, signal, top = () => 0) {
  /** @type {Map<string, {lifetime: AbortController, resize: (top: number) => void}>} */
  const followed = new Map();
  return (/** @type {ListedRace[]} */ rounds) => {
    for (const [id, { lifetime }] of followed) {
      if (rounds.some((race) => race.id === id)) continue;
      lifetime.abort();
      followed.delete(id);
    }
    for (const race of rounds) {
      followed.get(race.id)?.resize(top(race));
      if (followed.has(race.id)) continue;
      const lifetime = within(signal);
      const resize = followRace(race.id, top(race), { changed, failed() {} }, lifetime.signal);
      followed.set(race.id, { lifetime, resize });
    }
  };
}

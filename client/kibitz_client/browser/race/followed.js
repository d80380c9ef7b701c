// Following a set of races that changes, such as a tournament's next few rounds.

import { within } from "../lib/signals.js";
import { races } from "../net/contests.js";

export class FollowedRaces {
  /** @type {Map<string, {lifetime: AbortController, resize: (top: number) => void, view?: RaceView}>} */
  #followed = new Map();
  #on;
  #signal;

  /** @param {{changed: (view: RaceView, before?: RaceView) => void, failed?: (error: unknown) => void}} on @param {AbortSignal} signal */
  constructor(on, signal) {
    this.#on = on;
    this.#signal = signal;
  }

  /** The latest view of a race, if it is followed and one has come. @param {string | null | undefined} id */
  view(id) {
    return this.#followed.get(id ?? "")?.view;
  }

  /**
   * Follow these races and no others.
   * @param {(string | null | undefined)[]} ids
   * @param {(id: string) => number} [top] how many standings each needs
   */
  keep(ids, top = () => 0) {
    for (const [id, { lifetime }] of this.#followed) {
      if (ids.includes(id)) continue;
      lifetime.abort();
      this.#followed.delete(id);
    }
    for (const id of ids)
      if (id) (this.#followed.get(id) ?? this.#add(id, top(id))).resize(top(id));
  }

  /** @param {string} id @param {number} top */
  #add(id, top) {
    const lifetime = within(this.#signal);
    const changed = (/** @type {RaceView} */ view) => {
      const before = this.view(id);
      Object.assign(entry, { view });
      this.#on.changed(view, before);
    };
    const resize = races.follow(id, top, { ...this.#on, changed }, lifetime.signal);
    const entry = { lifetime, resize };
    this.#followed.set(id, entry);
    return entry;
  }
}

// All that a screen reader is told of a race during play: a change of lead, and the last minute.

import { t } from "../lib/language.js";

const LAST_MINUTE_MS = 60_000;
/** Two players who are neck and neck would otherwise drown out the cards. */
const QUIET_MS = 10_000;

/** @typedef {{id: string, progress: number, leads: string}} Contender `leads` is what to say when they take the lead */

export class RaceNews {
  #leader = "";
  #toldAt = -Infinity;
  #warned = false;

  /**
   * What is new, if anything. Drawing level doesn't take the lead.
   * @param {Contender[]} field
   * @param {number} elapsed on the player's clock
   * @param {number} left on that clock
   */
  next(field, elapsed, left) {
    const news = [];
    const [first, second] = [...field].sort((a, b) => b.progress - a.progress);
    const changed = second && first.progress > second.progress && first.id !== this.#leader;
    if (changed && elapsed - this.#toldAt >= QUIET_MS) {
      [this.#leader, this.#toldAt] = [first.id, elapsed];
      news.push(first.leads);
    }
    if (left <= LAST_MINUTE_MS && !this.#warned) {
      this.#warned = true;
      news.push(t("Less than a minute is left."));
    }
    return news.join(" ");
  }
}

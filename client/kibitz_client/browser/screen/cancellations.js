// Notices that a round or a rematch has been cancelled, so that it doesn't just vanish.

import { t } from "../lib/language.js";
import { whyCancelled } from "../race/words.js";

const TOLD_FOR_MS = 20_000;
const MOST_TOLD = 2;

export class Cancellations {
  /** The races that hadn't been cancelled when last seen. @type {Set<string>} */
  #pending = new Set();
  /** @type {{race: ListedRace, at: number}[]} */
  #recent = [];

  /**
   * Gives a sentence for each of these that was seen to be cancelled a short while ago. One that was
   * cancelled before the screen was opened is no news.
   * @param {ListedRace[]} races
   */
  among(races) {
    const at = performance.now();
    const cancelled = races.filter(({ state }) => state === "cancelled");
    const fresh = cancelled.filter(({ id }) => this.#pending.has(id)).map((race) => ({ race, at }));
    this.#pending = new Set(races.filter((race) => !cancelled.includes(race)).map(({ id }) => id));
    this.#recent = [...this.#recent, ...fresh]
      .filter((one) => at < one.at + TOLD_FOR_MS && cancelled.some(({ id }) => id === one.race.id))
      .slice(-MOST_TOLD);
    return this.#recent.map(({ race }) =>
      race.tournament
        ? whyCancelled(race, t("Round {number} was cancelled.", { number: race.round ?? 0 }))
        : whyCancelled(race, t("The rematch was cancelled.")),
    );
  }
}

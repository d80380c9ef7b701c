// The run that a player has taken, played back against their own clock.

/** @typedef {Splits["progress"]} Timeline */
/** As much of a standing as may be shown. @typedef {Partial<Standing> & {player: Player, progress: number}} Runner */

export class Recording {
  /** @type {Timeline} */
  #fetched = [];
  /** The changes seen in the standings. They carry on a run that was still in play when fetched. @type {Timeline} */
  #seen = [];

  /** @param {Timeline} timeline */
  load(timeline) {
    this.#fetched = timeline;
  }

  /** Take in the run's latest standing. @param {Standing} standing @param {number} elapsed on its player's clock now */
  see({ progress, elapsed_ms }, elapsed) {
    if (progress !== this.#seen.at(-1)?.progress)
      this.#seen.push({ elapsed_ms: elapsed_ms ?? elapsed, progress });
  }

  /** The run as it stood at this time on its own clock, with nothing of what came later. @param {Runner} standing @param {number} elapsed @returns {Runner} */
  at(standing, elapsed) {
    if (standing.outcome && elapsed >= (standing.elapsed_ms ?? Infinity)) return standing;
    const known = this.#fetched.at(-1)?.elapsed_ms ?? -1;
    const timeline = [...this.#fetched, ...this.#seen.filter((one) => one.elapsed_ms > known)];
    const progress = timeline.findLast((one) => one.elapsed_ms <= elapsed)?.progress ?? 0;
    const { player, namesake, rating, provisional } = standing;
    return { player, namesake, rating, provisional, progress };
  }
}

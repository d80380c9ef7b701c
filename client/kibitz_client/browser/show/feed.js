// Fills a run from the server. A sealed one is made from its splits and its standing alone.

import { framesOf } from "../game/frames.js";
import { get } from "../net/api.js";
import { followGallery, followGame } from "../net/feeds.js";
import { now } from "../net/link.js";
import { Refusal } from "../net/refusal.js";
import { onOwnClocks } from "./access.js";
import { Run } from "./run.js";

/** A game whose cards are refused is shown by its progress. @param {unknown} error */
function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
}

export class Feed {
  /** Whether the run can be drawn. */
  ready = false;
  #live;
  #changed;
  #signal;

  /**
   * @param {ListedRace} race
   * @param {Standing} standing
   * @param {{cards: boolean, live: boolean}} wanted
   * @param {{changed: () => void, failed: (error: unknown) => void}} on
   * @param {AbortSignal} signal
   */
  constructor(race, standing, { cards, live }, on, signal) {
    this.run = new Run(standing);
    this.#live = live;
    this.#changed = on.changed;
    this.#signal = signal;
    this.#load(race, cards).catch(on.failed);
  }

  /** Take in the entrant's latest standing. @param {Standing} standing */
  see(standing) {
    const { run } = this;
    const moved = playedBetween(standing, run.standing);
    run.standing = standing;
    if (moved && this.ready && this.#live) run.catchUp(now());
  }

  /** @template T @param {string} part @returns {Promise<T>} */
  #get(part) {
    return get(`/games/${this.run.standing.game}${part}`, this.#signal);
  }

  /** @param {ListedRace} race @param {boolean} cards */
  async #load(race, cards) {
    const { run } = this;
    const first = run.standing;
    // On one clock, a live show needs no position but the latest.
    const past = cards && (!this.#live || onOwnClocks(race));
    /** @type {[Splits, GameRecord | void]} */
    const [splits, record] = await Promise.all([
      this.#get("/splits"),
      past ? this.#get("").catch(unlessRefused) : undefined,
    ]);
    for (const { game, event } of record ? framesOf(record) : []) run.addStep(game, event, 0);
    run.load(splits);
    if (this.#live && !record && !run.result) run.startedAt = splits.started_at;
    if (this.#live && cards && !(record && run.result)) await this.#follow();
    if (this.#live && playedBetween(run.standing, first)) run.catchUp(now());
    this.ready = true;
    this.#changed();
    if (!record) return;
    /** @type {Odds | void} */
    const history = await this.#get("/odds").catch(unlessRefused);
    Object.assign(run.odds, history?.odds);
    this.#changed();
  }

  /** Follow the cards and the odds. It resolves at the first position, or at a refusal. @returns {Promise<void>} */
  #follow() {
    const { run } = this;
    const id = run.standing.game ?? "";
    /** @param {Gallery} gallery */
    const seeOdds = ({ seq, odds }) => {
      run.odds[seq - 1] = odds;
      this.#changed();
    };
    if (!run.result) followGallery(id, { changed: seeOdds, failed() {} }, this.#signal);
    return new Promise((resolve) => {
      /** @param {Game} game @param {GameEvent} [event] */
      const changed = (game, event) => {
        run.addStep(game, event, now());
        if (this.ready) run.catchUp(now());
        resolve();
        this.#changed();
      };
      followGame(id, { changed, failed: () => resolve() }, this.#signal);
    });
  }
}

/** Whether anything has been played between two standings of a game. @param {Standing} one @param {Standing} other */
function playedBetween(one, other) {
  return one.moves !== other.moves || one.undos !== other.undos || one.outcome !== other.outcome;
}

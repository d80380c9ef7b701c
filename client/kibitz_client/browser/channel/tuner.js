// Which of a player's games their channel shows, and for how long. Time is an argument.

/** How long an ending stays when the next game has begun, and when there is none. */
export const BEFORE_NEXT_MS = 5000;
export const BEFORE_NOTHING_MS = 20_000;
/** The server may name another game just before the ending of this one arrives. */
export const GRACE_MS = 2000;

export class Tuner {
  /** The id of the game on show. @type {string | null} */
  shown = null;
  /** @type {string | null} */
  #named = null;
  /** The server may go on naming a game for a moment after it ends. @type {string | null} */
  #lastEnded = null;
  /** @type {number | null} */
  #endedAt = null;
  #heldAt = 0;

  /** The server says which game is in play. @param {string | null} game @param {number} now */
  name(game, now) {
    if (this.#named === this.shown) this.hold(now);
    this.#named = game;
  }

  /** The game on show is about to end, so it isn't left yet. @param {number} now */
  hold(now) {
    this.#heldAt = now;
  }

  /** The game on show has ended. @param {number} now */
  end(now) {
    this.#endedAt ??= now;
    this.#lastEnded = this.shown;
  }

  /** Move on if that is due. Gives whether `shown` has changed. @param {number} now */
  advance(now) {
    const next = this.#named === this.#lastEnded ? null : this.#named;
    if (next === this.shown || (this.shown && now < this.#leavesAt(next))) return false;
    this.shown = next;
    this.#endedAt = null;
    return true;
  }

  /** @param {string | null} next */
  #leavesAt(next) {
    if (this.#endedAt === null) return this.#heldAt + GRACE_MS;
    return this.#endedAt + (next ? BEFORE_NEXT_MS : BEFORE_NOTHING_MS);
  }
}

// One entrant's game over the time of its own clock. It has no DOM or network.

/** `move` is missing where the game arrived whole. @typedef {{elapsed_ms: number, game: Game, move?: string}} Step */
/** A run at one time. `result` is null until its game has ended. @typedef {{progress: number, step?: Step, odds?: number, result: Result | null}} Snapshot */

/** The last of these that isn't after a time. @template {{elapsed_ms: number}} T @param {T[]} ordered @param {number} ms @returns {T | undefined} */
function latestAt(ordered, ms) {
  let [low, high] = [0, ordered.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ordered[middle].elapsed_ms <= ms) low = middle + 1;
    else high = middle;
  }
  return ordered[low - 1];
}

export class Run {
  /** Each change in the figure that ranks. @type {Splits["progress"]} */
  points = [];
  /** Its positions. There are none while its cards are sealed. @type {Step[]} */
  steps = [];
  /** The odds after each event, from the deal on. A live game's have holes. @type {number[]} */
  odds = [];
  /** @type {Result | null} */
  result = null;
  /** When its clock started, on the server's clock. Only a game in play needs this. */
  startedAt = 0;

  /** @param {Standing} standing */
  constructor(standing) {
    this.standing = standing;
  }

  /** The latest time on its clock of which anything is known. */
  get latest() {
    const times = [this.result, this.points.at(-1), this.steps.at(-1)];
    return Math.max(...times.map((one) => one?.elapsed_ms ?? 0));
  }

  /** What its clock shows at an instant. @param {number} instant */
  clockAt(instant) {
    return this.result ? this.latest : Math.max(this.latest, instant - this.startedAt);
  }

  /** @param {Splits} splits */
  load({ progress, outcome, elapsed_ms }) {
    this.points = progress;
    if (outcome) this.result = { outcome, elapsed_ms };
  }

  /** Add a position. It replaces any later ones, which a restored server has lost. @param {Game} game @param {GameEvent | undefined} event @param {number} instant */
  addStep(game, event, instant) {
    if (!event && this.steps.at(-1)?.game.seq === game.seq) return;
    while ((this.steps.at(-1)?.game.seq ?? 0) >= game.seq) this.steps.pop();
    this.startedAt = game.started_at;
    // A game that arrives whole doesn't say when it came to this position.
    const whole = this.steps.length ? instant - game.started_at : this.latest;
    const elapsed = game.elapsed_ms ?? (event ? event.at - game.started_at : whole);
    this.steps.push({
      elapsed_ms: Math.max(elapsed, this.steps.at(-1)?.elapsed_ms ?? 0),
      game,
      move: event?.kind === "undone" ? "undo" : event?.move,
    });
    this.result = game.outcome ? { outcome: game.outcome, elapsed_ms: game.elapsed_ms } : null;
  }

  /** Carry `points` on from the latest standing and position of a live game. @param {number} instant */
  catchUp(instant) {
    const { progress, home, reached_ms, outcome, elapsed_ms } = this.standing;
    const step = outcome ? undefined : this.steps.at(-1);
    if (outcome) this.result = { outcome, elapsed_ms };
    // A position is fresher than a standing, but in some games progress counts more than it says.
    const counted = step && (progress === home || step.game.home >= progress);
    const now = counted ? step.game.home : progress;
    const last = this.points.at(-1) ?? { elapsed_ms: 0, progress: 0 };
    if (now === last.progress) return;
    const gained = now > last.progress ? reached_ms : null;
    const when = (counted ? step.elapsed_ms : gained) ?? this.clockAt(instant);
    this.points.push({ elapsed_ms: Math.max(when, last.elapsed_ms), progress: now });
  }

  /** @param {number} ms */
  progressAt(ms) {
    return latestAt(this.points, ms)?.progress ?? 0;
  }

  /** It holds nothing of what came later. @param {number} ms @returns {Snapshot} */
  at(ms) {
    const step = latestAt(this.steps, ms);
    let known = Math.min(step?.game.seq ?? 0, this.odds.length);
    while (known && this.odds[known - 1] === undefined) known -= 1;
    const ended = this.result && ms >= (this.result.elapsed_ms ?? 0);
    return {
      progress: this.progressAt(ms),
      step,
      odds: this.odds[known - 1],
      result: ended ? this.result : null,
    };
  }

  /** When it first had at least this much progress, if it ever did. @param {number} progress */
  reached(progress) {
    return this.points.find((point) => point.progress >= progress)?.elapsed_ms;
  }

  /** Since when it has had more than this much progress, at a time when it has. @param {number} progress @param {number} ms */
  beyondSince(progress, ms) {
    const level = this.points.findLastIndex(
      (point) => point.elapsed_ms <= ms && point.progress <= progress,
    );
    return this.points[level + 1]?.elapsed_ms ?? ms;
  }
}

/**
 * The time that a live show is at. Where each has a clock of their own, it is that of whoever has
 * played for the shortest time, since the others' games are known that far.
 * @param {Run[]} runs
 * @param {boolean} ownClocks
 * @param {number} instant
 */
export function liveTime(runs, ownClocks, instant) {
  const playing = runs.filter(({ result }) => !result);
  if (ownClocks && playing.length) return Math.min(...playing.map((run) => run.clockAt(instant)));
  return Math.max(...runs.map((run) => run.clockAt(instant)));
}

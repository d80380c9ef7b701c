// What happened between the runs of one deal: who led, by how much, and where it was decided. Pure.

/** @import { Run } from "./run.js" */

/**
 * @typedef {object} Moment
 * @property {"lead" | "part" | "gap" | "stuck" | "end"} kind
 * @property {number} elapsed_ms
 * @property {Run} run whom it is about
 * @property {Run} [rival]
 * @property {number} [lost_ms] the time that `run` lost to `rival`
 * @property {number} [index] where lines part, the index of that step in each run
 */

/** Of moments at one time, the later in this list is told. */
const WEIGHT = ["lead", "part", "gap", "stuck", "end"];

/** When a run won, if it had by this time. @param {Run} run @param {number} ms */
function wonAt({ result }, ms) {
  const at = result?.outcome === "won" ? (result.elapsed_ms ?? 0) : Infinity;
  return at <= ms ? at : null;
}

/** The most progress first, and then the earlier win. @param {Run[]} runs @param {number} ms */
function inOrder(runs, ms) {
  const finish = (/** @type {Run} */ run) => wonAt(run, ms) ?? Number.MAX_SAFE_INTEGER;
  return [...runs].sort((a, b) => b.progressAt(ms) - a.progressAt(ms) || finish(a) - finish(b));
}

/**
 * How far each run is behind the leader: the time since the leader went past the progress that it
 * has, or between their wins. It is null for the leader, and for a run that is level with them.
 * @param {Run[]} runs
 * @param {number} ms
 * @returns {Map<Run, number | null>} with the leader first
 */
export function gapsAt(runs, ms) {
  const order = inOrder(runs, ms);
  const [leader] = order;
  /** @param {Run} run */
  function gap(run) {
    const [first, own, progress] = [wonAt(leader, ms), wonAt(run, ms), run.progressAt(ms)];
    if (first !== null && own !== null) return own - first || null;
    return progress < leader.progressAt(ms) ? ms - leader.beyondSince(progress, ms) : null;
  }
  return new Map(order.map((run) => [run, gap(run)]));
}

/** A leader who is only caught up with keeps the lead. @param {Run[]} runs */
function leadChanges(runs) {
  const times = new Set(runs.flatMap(({ points }) => points.map((point) => point.elapsed_ms)));
  /** @type {Moment[]} */
  const changes = [];
  for (const elapsed_ms of [...times].sort((a, b) => a - b)) {
    const [run, second] = inOrder(runs, elapsed_ms);
    const rival = changes.at(-1)?.run;
    if (second && run !== rival && run.progressAt(elapsed_ms) > second.progressAt(elapsed_ms))
      changes.push({ kind: "lead", elapsed_ms, run, rival });
  }
  return changes;
}

/** @param {Run} run @returns {Moment[]} */
function deadEnds(run) {
  return run.steps
    .filter(({ game }, index) => game.stuck && !run.steps[index - 1]?.game.stuck)
    .map(({ elapsed_ms }) => ({ kind: "stuck", elapsed_ms, run }));
}

/** @param {Run[]} runs @returns {Moment[]} */
function endings(runs) {
  const [first] = inOrder(runs, Number.MAX_SAFE_INTEGER);
  return runs.flatMap((run) => {
    if (!run.result) return [];
    const elapsed_ms = run.result.elapsed_ms ?? 0;
    const lost_ms = wonAt(run, elapsed_ms) ? elapsed_ms - (wonAt(first, elapsed_ms) ?? 0) : 0;
    return [{ kind: "end", elapsed_ms, run, rival: first, lost_ms }];
  });
}

/** The first time by which two runs had played different moves after the same ones. @param {Run[]} runs with all their steps @returns {Moment | null} */
export function parting(runs) {
  for (let index = 1; ; index += 1) {
    const moved = runs.filter(({ steps }) => steps[index]?.move);
    if (moved.length < 2) return null;
    const step = (/** @type {Run} */ run) => run.steps[index];
    moved.sort((a, b) => step(a).elapsed_ms - step(b).elapsed_ms);
    const run = moved.find((one) => step(one).move !== step(moved[0]).move);
    if (run) return { kind: "part", elapsed_ms: step(run).elapsed_ms, run, index };
  }
}

/**
 * Where the second of these runs fell furthest behind the first over one step of progress. It has
 * no `lost_ms` if the second never took that step.
 * @param {Run[]} runs that have ended
 * @returns {Moment | null}
 */
export function gapOpening(runs) {
  const end = Math.max(...runs.map((run) => run.latest));
  const [rival, run] = inOrder(runs, end);
  if (!run) return null;
  /** @type {Moment | null} */
  let opening = null;
  let most = 0;
  for (let level = run.points[0]?.progress ?? 0; level < rival.progressAt(end); level += 1) {
    const [arrived, left] = [run.reached(level), run.reached(level + 1)];
    if (arrived === undefined) break;
    const passed = rival.reached(level + 1) ?? end;
    const behindAlready = Math.max(0, arrived - (rival.reached(level) ?? 0));
    const lost = (left ?? end) - passed - behindAlready;
    if (lost <= most && (opening || left !== undefined)) continue;
    most = lost;
    const lost_ms = left === undefined ? undefined : lost;
    opening = { kind: "gap", elapsed_ms: Math.max(arrived, passed), run, rival, lost_ms };
  }
  return opening;
}

/** Everything that deserves a line, in order. Only a replay knows enough for the two marks. @param {Run[]} runs @param {boolean} replay */
export function momentsOf(runs, replay) {
  const marks = replay ? [parting(runs), gapOpening(runs)].flatMap((mark) => mark ?? []) : [];
  return [...leadChanges(runs), ...marks, ...runs.flatMap(deadEnds), ...endings(runs)].sort(
    (a, b) => a.elapsed_ms - b.elapsed_ms || WEIGHT.indexOf(a.kind) - WEIGHT.indexOf(b.kind),
  );
}

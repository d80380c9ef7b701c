// Decides what the screen shows now: which race, and at what stage.

import { setBack, tournaments } from "../net/contests.js";
import { now } from "../net/link.js";
import { FollowedRaces } from "../race/followed.js";
import { hasOwnClocks, isOver, isUnderWay } from "../race/words.js";
import { isScored, liveRound } from "../tournament/words.js";

/**
 * @typedef {object} Scene
 * @property {"gathering" | "countdown" | "running" | "result" | "cancelled" | "standings" | "final"} stage
 * @property {RaceView} [view] the race on show; none for a tournament's own stages
 * @property {TournamentView} [tournamentView] the tournament, on a tournament's screen
 * @property {ListedRace} [next] the race or round that people are waiting for
 */
/** @typedef {{changed: () => void, failed: (error: unknown) => void}} Listener */

/**
 * As many rows as the screen can hold. The server's budget grows with the rows asked for and is
 * spent on those sent, so a small field is also brought up to date several times a second.
 */
const TOP = 100;
/** How long a result, and then the standings, stay up when something less pressing is waiting. */
const LINGER_MS = 12_000;

/** @type {Record<string, Scene["stage"]>} */
const STAGE_OF = {
  open: "gathering",
  countdown: "countdown",
  running: "running",
  finished: "result",
  cancelled: "cancelled",
};

/** @param {RaceView} view @param {TournamentView} [tournamentView] @returns {Scene} */
function sceneOf(view, tournamentView) {
  const { race } = view;
  const next = race.state === "open" ? race : undefined;
  return { stage: STAGE_OF[race.state] ?? "running", view, tournamentView, next };
}

/**
 * A race and then its rematches. Gives the function that tells the scene, or null while the
 * server has yet to answer.
 * @param {string} first
 * @param {Listener} on
 * @param {AbortSignal} signal
 */
export function raceScenes(first, on, signal) {
  const followed = new FollowedRaces(on, signal);
  let id = first;
  let lastInPlay = -Infinity;

  /** @returns {Scene | null} */
  function scene() {
    const view = followed.view(id);
    const rematch = followed.view(view?.race.rematch);
    followed.keep([id, view?.race.rematch], () => TOP);
    if (!view) return null;
    if (view.race.state === "running") lastInPlay = performance.now();
    if (!rematch || rematch.race.state === "cancelled") return sceneOf(view);
    // Until it is dealt a rematch can be cancelled, and then this race's result comes back.
    if (rematch.gathering) {
      const lingering = rematch.race.state === "open" && performance.now() < lastInPlay + LINGER_MS;
      return lingering ? { ...sceneOf(view), next: rematch.race } : sceneOf(rematch);
    }
    id = rematch.race.id;
    history.replaceState(null, "", `/race/${id}/screen`);
    return scene();
  }
  return scene;
}

/** Of the unfinished rounds: the window that is open, and the next round to start. @param {ListedRace[]} rounds */
function openAndNext(rounds) {
  const start = (/** @type {ListedRace} */ round) => round.starts_at ?? now();
  const inOrder = rounds.filter((round) => !isOver(round)).sort((a, b) => start(a) - start(b));
  return {
    open: inOrder.find((round) => isUnderWay(round) && hasOwnClocks(round)),
    next: inOrder.find(({ state }) => state === "open"),
  };
}

/**
 * A tournament's rounds in turn, with its standings between them. Gives a function as `raceScenes`
 * does.
 * @param {string} id
 * @param {Listener} on
 * @param {AbortSignal} signal
 */
export function tournamentScenes(id, on, signal) {
  const followed = new FollowedRaces(on, signal);
  /** @type {TournamentView | undefined} */
  let tournamentView;
  /** The round last seen in play, and when. */
  let played = { id: "", at: -Infinity };
  const changed = (/** @type {TournamentView} */ view) => {
    tournamentView = view;
    on.changed();
  };
  tournaments.follow(id, TOP, { changed, failed: on.failed }, signal);

  /** @type {Map<string, ListedRace>} */
  const newest = new Map();
  setBack.listen(() => newest.clear(), signal);

  /** The newest copy of a round. Its own pushes may be ahead of the tournament's, whose older copy mustn't replace them. @param {ListedRace} round */
  function latest(round) {
    for (const copy of [round, followed.view(round.id)?.race])
      if (copy && copy.rev >= (newest.get(round.id)?.rev ?? 0)) newest.set(round.id, copy);
    return newest.get(round.id) ?? round;
  }

  return /** @returns {Scene | null} */ () => {
    if (!tournamentView) return null;
    const rounds = tournamentView.tournament.rounds.map(latest);
    const [live, { open, next }] = [liveRound({ rounds }), openAndNext(rounds)];
    const ended = rounds.find((round) => round.id === played.id && round.state === "finished");
    const since = ended ? performance.now() - played.at : Infinity;
    const round = live ?? (since < LINGER_MS ? ended : since < 2 * LINGER_MS ? undefined : open);
    followed.keep([round?.id, next?.id, played.id], () => TOP);
    if (round) {
      if (round.state === "running") played = { id: round.id, at: performance.now() };
      const view = followed.view(round.id);
      return view && view.race.state !== "open" ? { ...sceneOf(view, tournamentView), next } : null;
    }
    if (tournamentView.tournament.state === "finished") return { stage: "final", tournamentView };
    const scored = isScored({ rounds });
    return {
      stage: scored ? "standings" : "gathering",
      tournamentView,
      next: open ? undefined : next,
    };
  };
}

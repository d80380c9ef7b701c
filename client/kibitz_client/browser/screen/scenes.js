// Decides what the screen shows now: which race, and at what stage.

import { setBack, tournaments } from "../net/contests.js";
import { now } from "../net/link.js";
import { FollowedRaces } from "../race/followed.js";
import { hasOwnClocks, isOver, isUnderWay } from "../race/words.js";
import { isScored, liveRound } from "../tournament/words.js";
import { Cancellations } from "./cancellations.js";

/**
 * @typedef {object} Scene
 * @property {"gathering" | "countdown" | "running" | "result" | "cancelled" | "standings" | "final"} stage
 * @property {RaceView} [view] the race on show; none for a tournament's own stages
 * @property {TournamentView} [tournamentView] the tournament, on a tournament's screen
 * @property {ListedRace} [next] the race or round that people are waiting for
 * @property {ListedRace[]} [others] while a window is on show, the other rounds that the room should know of
 * @property {string[]} [cancelled] sentences that say what has just been cancelled
 */
/** @typedef {{changed: () => void, failed: (error: unknown) => void}} Listener */

/**
 * As many rows as the screen can hold. The server's budget grows with the rows asked for and is
 * spent on those sent, so a small field is also brought up to date several times a second.
 */
const TOP = 100;
/** How long a result, and then the standings, stay up when something less pressing is waiting. */
const LINGER_MS = 12_000;
const OTHERS_SHOWN = 2;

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
  const cancellations = new Cancellations();

  /** @returns {Scene | null} */
  function scene() {
    const view = followed.view(id);
    const rematch = followed.view(view?.race.rematch);
    followed.keep([id, view?.race.rematch], () => TOP);
    if (!view) return null;
    if (view.race.state === "running") lastInPlay = performance.now();
    const cancelled = cancellations.among(rematch ? [rematch.race] : []);
    if (!rematch || rematch.race.state === "cancelled") return { ...sceneOf(view), cancelled };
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

/** Of the unfinished rounds: the window that is open, the next round to start, and what to tell of beside that window. @param {ListedRace[]} rounds */
function openAndNext(rounds) {
  const start = (/** @type {ListedRace} */ round) => round.starts_at ?? now();
  const inOrder = rounds.filter((round) => !isOver(round)).sort((a, b) => start(a) - start(b));
  const [open, ...alsoOpen] = inOrder.filter((round) => isUnderWay(round) && hasOwnClocks(round));
  const waiting = inOrder.filter(({ state }) => state === "open");
  // A live round comes first, since it is the only kind that somebody can miss by a minute.
  const others = new Set(
    [waiting.find((round) => !hasOwnClocks(round)) ?? [], alsoOpen, waiting.slice(0, 1)].flat(),
  );
  return { open, next: waiting.at(0), others: [...others].slice(0, OTHERS_SHOWN) };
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
  const cancellations = new Cancellations();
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
    const [live, { open, next, others }] = [liveRound({ rounds }), openAndNext(rounds)];
    const over = tournamentView.tournament.state === "finished";
    // The end of a tournament cancels every round that is left, and that goes without saying.
    const cancelled = cancellations.among(over ? [] : rounds);
    const ended = rounds.find((round) => round.id === played.id && round.state === "finished");
    const since = ended ? performance.now() - played.at : Infinity;
    const round = live ?? (since < LINGER_MS ? ended : since < 2 * LINGER_MS ? undefined : open);
    followed.keep([round?.id, next?.id, played.id], () => TOP);
    if (round) {
      if (round.state === "running") played = { id: round.id, at: performance.now() };
      const view = followed.view(round.id);
      if (!view || view.race.state === "open") return null;
      const scene = { ...sceneOf(view, tournamentView), next, cancelled };
      return round === open ? { ...scene, others } : scene;
    }
    if (over) return { stage: "final", tournamentView };
    return {
      stage: isScored({ rounds }) ? "standings" : "gathering",
      tournamentView,
      next,
      cancelled,
    };
  };
}

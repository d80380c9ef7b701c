// Decides what the screen shows now: which race, and at what stage.

import { within } from "../lib/signals.js";
import { now } from "../net/link.js";
import { followRace } from "../net/races.js";
import { setBack } from "../net/subscriptions.js";
import { followTournament } from "../net/tournaments.js";
import { hasOwnClocks, isOver } from "../race/words.js";

/**
 * @typedef {object} Scene
 * @property {"gathering" | "countdown" | "running" | "result" | "cancelled" | "table" | "final"} stage
 * @property {RaceView} [view] the race on show; none for a tournament's own stages
 * @property {TournamentView} [series] the tournament, on a tournament's screen
 * @property {ListedRace} [next] the race or round that people are waiting for
 */
/** @typedef {{changed: () => void, failed: (error: unknown) => void}} Listener */

/**
 * As many rows as the screen can hold. The server's budget grows with the rows asked for and is
 * spent on those sent, so a small field is also brought up to date several times a second.
 */
const TOP = 100;
/** How long a result, and then the table, stay up when something less pressing is waiting. */
const LINGER_MS = 12_000;

/** @type {Record<string, Scene["stage"]>} */
const STAGE_OF = {
  open: "gathering",
  countdown: "countdown",
  running: "running",
  finished: "result",
  cancelled: "cancelled",
};

/** The latest views of a changing set of races. */
class Followed {
  /** @type {Map<string, {lifetime: AbortController, view?: RaceView}>} */
  #races = new Map();
  #on;
  #signal;

  /** @param {Listener} on @param {AbortSignal} signal */
  constructor(on, signal) {
    this.#on = on;
    this.#signal = signal;
  }

  /** @param {string | null | undefined} id */
  view(id) {
    return this.#races.get(id ?? "")?.view;
  }

  /** Follow these and no others. @param {(string | null | undefined)[]} ids */
  keep(ids) {
    for (const [id, { lifetime }] of this.#races) {
      if (ids.includes(id)) continue;
      lifetime.abort();
      this.#races.delete(id);
    }
    for (const id of ids) if (id && !this.#races.has(id)) this.#follow(id);
  }

  /** @param {string} id */
  #follow(id) {
    const lifetime = within(this.#signal);
    const changed = (/** @type {RaceView} */ view) => {
      this.#races.set(id, { lifetime, view });
      this.#on.changed();
    };
    this.#races.set(id, { lifetime });
    followRace(id, TOP, { changed, failed: this.#on.failed }, lifetime.signal);
  }
}

/** @param {RaceView} view @param {TournamentView} [series] @returns {Scene} */
function sceneOf(view, series) {
  const { race } = view;
  const next = race.state === "open" ? race : undefined;
  return { stage: STAGE_OF[race.state] ?? "running", view, series, next };
}

/**
 * A race and then its rematches. Gives the function that tells the scene, or null while the
 * server has yet to answer.
 * @param {string} first
 * @param {Listener} on
 * @param {AbortSignal} signal
 */
export function raceScenes(first, on, signal) {
  const races = new Followed(on, signal);
  let id = first;
  let lastInPlay = -Infinity;

  /** @returns {Scene | null} */
  function scene() {
    const view = races.view(id);
    const sequel = races.view(view?.race.rematch);
    races.keep([id, view?.race.rematch]);
    if (!view) return null;
    if (view.race.state === "running") lastInPlay = performance.now();
    if (!sequel || sequel.race.state === "cancelled") return sceneOf(view);
    // Until it is dealt a rematch can be cancelled, and then this race's result comes back.
    if (sequel.gathering) {
      const lingering = sequel.race.state === "open" && performance.now() < lastInPlay + LINGER_MS;
      return lingering ? { ...sceneOf(view), next: sequel.race } : sceneOf(sequel);
    }
    id = sequel.race.id;
    history.replaceState(null, "", `/race/${id}/screen`);
    return scene();
  }
  return scene;
}

/** Of unfinished rounds: the live one that began last, a window, and the next to start. @param {ListedRace[]} rounds */
function agenda(rounds) {
  const start = (/** @type {ListedRace} */ round) => round.starts_at ?? now();
  const inOrder = rounds.filter((round) => !isOver(round)).sort((a, b) => start(a) - start(b));
  const begun = inOrder.filter(({ state }) => state !== "open");
  return {
    live: begun.filter((round) => !hasOwnClocks(round)).at(-1),
    open: begun.find(hasOwnClocks),
    next: inOrder.find(({ state }) => state === "open"),
  };
}

/**
 * A tournament's rounds in turn, with its table between them. Gives a function as `raceScenes` does.
 * @param {string} id
 * @param {Listener} on
 * @param {AbortSignal} signal
 */
export function tournamentScenes(id, on, signal) {
  const races = new Followed(on, signal);
  /** @type {TournamentView | undefined} */
  let series;
  /** The round last seen in play, and when. */
  let played = { id: "", at: -Infinity };
  const changed = (/** @type {TournamentView} */ view) => {
    series = view;
    on.changed();
  };
  followTournament(id, TOP, { changed, failed: on.failed }, signal);

  /** @type {Map<string, ListedRace>} */
  const newest = new Map();
  setBack.listen(() => newest.clear(), signal);

  /** A round's own pushes may come before the tournament's, which mustn't take it back. @param {ListedRace} round */
  function latest(round) {
    for (const copy of [round, races.view(round.id)?.race])
      if (copy && copy.rev >= (newest.get(round.id)?.rev ?? 0)) newest.set(round.id, copy);
    return newest.get(round.id) ?? round;
  }

  return /** @returns {Scene | null} */ () => {
    if (!series) return null;
    const rounds = series.tournament.rounds.map(latest);
    const { live, open, next } = agenda(rounds);
    const ended = rounds.find((round) => round.id === played.id && round.state === "finished");
    const since = ended ? performance.now() - played.at : Infinity;
    const round = live ?? (since < LINGER_MS ? ended : since < 2 * LINGER_MS ? undefined : open);
    races.keep([round?.id, next?.id, played.id]);
    if (round) {
      if (round.state === "running") played = { id: round.id, at: performance.now() };
      const view = races.view(round.id);
      return view && view.race.state !== "open" ? { ...sceneOf(view, series), next } : null;
    }
    if (series.tournament.state === "finished") return { stage: "final", series };
    const scored = rounds.some(({ state }) => state === "finished");
    return { stage: scored ? "table" : "gathering", series, next: open ? undefined : next };
  };
}

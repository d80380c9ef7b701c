// Follows a race and the standings of those on show, however far down they are.

import { every } from "../lib/signals.js";
import { get } from "../net/api.js";
import { races } from "../net/contests.js";
import { lineUp } from "./picks.js";

/** Few rows come sooner than many. Anybody below them is asked for over HTTP. */
const ROWS = 6;
const POLL_MS = 3000;

/**
 * Gives the function that takes the viewer's new picks. With none, the leaders are shown.
 * @param {string} id
 * @param {string[]} picks the ids of players
 * @param {{changed: (view: RaceView, shown: Standing[]) => void, failed: (error: unknown) => void}} on
 * @param {AbortSignal} signal
 */
export function followEntrants(id, picks, on, signal) {
  /** @type {RaceView | null} */
  let view = null;
  /** @type {string[]} */
  let shown = [];
  /** Each standing that matters, and the race's state when it was read. @type {Map<string, {standing: Standing | null, state: string}>} */
  const known = new Map();
  /** @type {Set<string>} */
  const fetching = new Set();

  const listed = () => (view ? [...view.race.standings, view.you ?? []].flat() : []);
  const dealt = (/** @type {string[]} */ players) =>
    players.flatMap((player) => known.get(player)?.standing ?? []).filter(({ game }) => game);

  /** @param {boolean} polling whether to ask again for those who are playing */
  function fetchUnlisted(polling) {
    for (const player of new Set([...picks, ...shown])) {
      if (!view || fetching.has(player) || listed().some((one) => one.player.id === player))
        continue;
      const { standing, state } = known.get(player) ?? {};
      if (state === view.race.state && !(polling && standing && !standing.outcome)) continue;
      fetchStanding(player, view.race.state).catch(on.failed);
    }
  }

  /** @param {string} player @param {string} state */
  async function fetchStanding(player, state) {
    fetching.add(player);
    /** @type {RacePage} */
    const { theirs } = await get(`/races/${id}?limit=0&player=${player}`, signal);
    fetching.delete(player);
    known.set(player, { standing: theirs, state });
    settle();
  }

  function settle() {
    if (!view) return;
    const { state } = view.race;
    const rows = new Map(listed().map((standing) => [standing.player.id, standing]));
    for (const player of [...known.keys()])
      if (!picks.includes(player) && !shown.includes(player)) known.delete(player);
    for (const [player, standing] of rows) known.set(player, { standing, state });
    fetchUnlisted(false);
    if (picks.some((player) => !known.has(player))) return;
    const standings = lineUp(view, dealt(picks), dealt(shown));
    shown = standings.map(({ player }) => player.id);
    on.changed(view, standings);
  }

  /** @param {RaceView} latest */
  function changed(latest) {
    // Whoever has left the rows may have left the race, so their standing is asked for.
    for (const { player } of listed()) {
      const entry = known.get(player.id);
      if (entry) entry.state = "";
    }
    view = latest;
    settle();
  }

  races.follow(id, ROWS, { changed, failed: on.failed }, signal);
  every(POLL_MS, () => fetchUnlisted(true), signal);
  return (/** @type {string[]} */ players) => {
    picks = players;
    shown = [];
    settle();
  };
}

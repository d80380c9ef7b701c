// The races that this player hosts or has entered, dailies aside, followed on every page and in every tab.
// Watching a race is also what shows the others that the player is here.

import { Topic } from "../lib/signals.js";
import { followRace, views } from "../net/races.js";
import { tellTabs, unfinished } from "../net/session.js";
import { isHosting, isOver, isUnderWay, standsAlone } from "./words.js";

/** The latest view of each, once there is one. @type {Map<string, RaceView | null>} */
export const ownRaces = new Map();
/** A view of one of them, with the one before it. @type {Topic<[RaceView, RaceView | null]>} */
export const news = new Topic();

/** @param {RaceView} view */
function concernsMe({ race, you }) {
  const playing = Boolean(you && !you.outcome);
  // A league may have dozens of rounds waiting, and their tournament says when one begins.
  if (race.tournament) return playing && isUnderWay(race);
  return standsAlone(race) && !isOver(race) && (playing || isHosting(race));
}

/** @param {string} id */
function follow(id) {
  if (ownRaces.has(id)) return;
  const lifetime = new AbortController();
  function forget() {
    ownRaces.delete(id);
    lifetime.abort();
  }
  /** @param {RaceView} view */
  function changed(view) {
    const before = ownRaces.get(id) ?? null;
    if (concernsMe(view)) ownRaces.set(id, view);
    else forget();
    news.emit([view, before]);
  }
  ownRaces.set(id, null);
  followRace(id, 0, { changed, failed: forget }, lifetime.signal);
}

unfinished.races.follow((ids) => ids.forEach(follow));
views.listen((view) => {
  if (!concernsMe(view) || ownRaces.has(view.race.id)) return;
  follow(view.race.id);
  tellTabs("races", view.race.id);
});

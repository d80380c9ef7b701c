// The tournaments that this player hosts or belongs to, followed on every page and in every tab.
// Watching one is also what shows its host that the player is here.

import { Topic } from "../lib/signals.js";
import { tellTabs, unfinished } from "../net/session.js";
import { followTournament, views } from "../net/tournaments.js";
import "../race/summons.js";
import { toast } from "../lib/notices.js";
import { hasOwnClocks } from "../race/words.js";
import { followRounds } from "./following.js";
import { usher } from "./usher.js";
import { agenda, isMember, liveRound, mayManage } from "./words.js";

/** A view of one of them, with the one before it. @type {Topic<[TournamentView, TournamentView | null]>} */
export const news = new Topic();
/** @type {Set<string>} */
const followed = new Set();

/** @param {TournamentView} view */
function concernsMe(view) {
  return mayManage(view.tournament) || (view.tournament.state === "open" && isMember(view));
}

/**
 * The next live round is followed before it starts, since the tournament's summary is paced and
 * could come after a short countdown has ended.
 * @param {Tournament} tournament
 */
function roundsToAttend(tournament) {
  const next = agenda(tournament).find((race) => race.state === "open" && !hasOwnClocks(race));
  return [liveRound(tournament) ?? [], next ?? []].flat();
}

/** @param {string} id */
function follow(id) {
  if (followed.has(id)) return;
  const lifetime = new AbortController();
  const attend = followRounds(usher, lifetime.signal);
  /** @type {TournamentView | null} */
  let before = null;
  function forget() {
    followed.delete(id);
    lifetime.abort();
  }
  /** @param {TournamentView} view */
  function changed(view) {
    const { tournament, you, barred } = view;
    if (concernsMe(view)) attend(isMember(view) ? roundsToAttend(tournament) : []);
    else forget();
    if (before?.you && !you && barred && location.pathname !== `/tournament/${id}`)
      toast(`${tournament.title}: ${barred}`);
    news.emit([view, before]);
    before = view;
  }
  followed.add(id);
  followTournament(id, 0, { changed, failed: forget }, lifetime.signal);
}

unfinished.tournaments.follow((ids) => ids.forEach(follow));
views.listen((view) => {
  if (!concernsMe(view) || followed.has(view.tournament.id)) return;
  follow(view.tournament.id);
  tellTabs("tournaments", view.tournament.id);
});

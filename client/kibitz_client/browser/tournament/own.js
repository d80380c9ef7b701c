// The tournaments that this player hosts or belongs to, and the live rounds that they must not
// miss.

import { OwnContests } from "../contest/own.js";
import { tournaments } from "../net/contests.js";
import { FollowedRaces } from "../race/followed.js";
import { hasOwnClocks } from "../race/words.js";
import { goToLiveRound } from "./redirects.js";
import { isMember, liveRound, mayManage, unfinishedRounds } from "./words.js";
import "../race/alert-bar.js";

export const ownTournaments = new OwnContests(
  tournaments,
  (view) => mayManage(view.tournament) || (view.tournament.state === "open" && isMember(view)),
);
const rounds = new FollowedRaces({ changed: goToLiveRound }, new AbortController().signal);

/**
 * The next live round is followed before it starts. The server spaces out a tournament's updates,
 * so the news of a short countdown could otherwise come after it had ended.
 * @param {TournamentView | null} view
 */
function roundsToFollow(view) {
  if (!view || !isMember(view)) return [];
  const next = unfinishedRounds(view.tournament).find(
    (race) => race.state === "open" && !hasOwnClocks(race),
  );
  return [liveRound(view.tournament)?.id, next?.id];
}

ownTournaments.changed.listen(() =>
  rounds.keep([...ownTournaments.latest.values()].flatMap(roundsToFollow)),
);

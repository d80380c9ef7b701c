// The races that this player hosts or has entered, apart from dailies.

import { OwnContests } from "../contest/own.js";
import { races } from "../net/contests.js";
import { isHosting, isOver, isPlainRace, isUnderWay } from "./words.js";

export const ownRaces = new OwnContests(races, ({ race, you }) => {
  const playing = Boolean(you && !you.outcome);
  // A league may have dozens of rounds waiting, and their tournament says when one begins.
  if (race.tournament) return playing && isUnderWay(race);
  return isPlainRace(race) && !isOver(race) && (playing || isHosting(race));
});

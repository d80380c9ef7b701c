// The races that this player hosts or has entered, apart from dailies.

import { OwnContests } from "../contest/own.js";
import { recall, remember } from "../lib/storage.js";
import { races } from "../net/contests.js";
import { me } from "../net/session.js";
import { isDuel, isHosting, isOver, isPlainRace, isUnderWay } from "./words.js";

/** A greeting lists no more races than this. */
const RUNS_KEPT = 20;

/** @param {RaceView} view */
export function isOwn({ race, you }) {
  const playing = Boolean(you && !you.outcome);
  // A league may have dozens of rounds waiting, and their tournament says when one begins. A duel,
  // or a race with the house bot, needs nothing more of a player whose game has ended.
  if (race.tournament || isDuel(race)) return playing && isUnderWay(race);
  return isPlainRace(race) && !isOver(race) && (playing || isHosting(race));
}

// A run that waits for a rival is in every greeting for up to a week. Remembering which those are
// saves asking about each of them on every visit.
const endedRuns = () => recall("endedRuns")?.split(" ") ?? [];
const runKey = (/** @type {string} */ id) => `${me.value?.id}:${id}`;
const isEndedRun = (/** @type {string} */ id) => endedRuns().includes(runKey(id));

export const ownRaces = new OwnContests(races, isOwn, isEndedRun);

ownRaces.changed.listen(([{ race, you }]) => {
  if (race.kind === "duel" && you?.outcome && !isOver(race) && !isEndedRun(race.id))
    remember("endedRuns", [...endedRuns(), runKey(race.id)].slice(-RUNS_KEPT).join(" "));
});

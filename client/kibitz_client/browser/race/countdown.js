// Says a countdown to a screen reader: how long it is, and then its last seconds.

import { number } from "../lib/format.js";
import { tPlural } from "../lib/language.js";
import { announce } from "../lib/toasts.js";
import { isOwn, ownRaces } from "./own.js";
import { raceName, secondsToGo } from "./words.js";

const COUNTED_FROM = 3;
/** The second last said of each countdown that is running. @type {Map<string, number>} */
const said = new Map();

/** @param {ListedRace} race */
function opening(race) {
  // Translators: {race} is the name of a race, a round or a duel.
  return tPlural(
    { one: "{race} starts in {n} second.", other: "{race} starts in {n} seconds." },
    secondsToGo(race),
    { race: raceName(race) },
  );
}

/** A spectator is told only how long it is. Gives a function to call with each view of one race. */
export function countdownAnnouncer() {
  let told = false;
  return (/** @type {RaceView} */ view) => {
    if (told || view.race.state !== "countdown") return;
    told = true;
    if (!isOwn(view)) announce(opening(view.race));
  };
}

/** For the player's own races. Call this several times a second. */
export function sayCountdowns() {
  const counting = [...ownRaces.latest.values()].flatMap((view) =>
    view?.race.state === "countdown" ? view.race : [],
  );
  for (const id of said.keys()) if (!counting.some((race) => race.id === id)) said.delete(id);
  for (const race of counting) {
    const [seconds, last] = [secondsToGo(race), said.get(race.id)];
    if (last && (seconds >= last || seconds > COUNTED_FROM)) continue;
    said.set(race.id, seconds);
    announce(last ? number(seconds) : opening(race));
  }
}

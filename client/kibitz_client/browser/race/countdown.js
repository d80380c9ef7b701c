// Tells a screen reader of a countdown, once. The number on the page is silent as it ticks.

import { tPlural } from "../lib/language.js";
import { announce } from "../lib/toasts.js";
import { raceName, secondsToGo } from "./words.js";

/** @param {ListedRace} race */
export function countdownWords(race) {
  // Translators: {race} is the name of a race, a round or a duel.
  return tPlural(
    { one: "{race} starts in {n} second.", other: "{race} starts in {n} seconds." },
    secondsToGo(race),
    { race: raceName(race) },
  );
}

/** Gives a function to call with each view of one race. */
export function countdownAnnouncer() {
  let said = false;
  return (/** @type {ListedRace} */ race) => {
    if (said || race.state !== "countdown") return;
    said = true;
    announce(countdownWords(race));
  };
}

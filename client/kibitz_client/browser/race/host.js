// What a host can do, from the race's page or from their own table.

import { cohostsButton, lockButton, removeButton } from "../contest/host.js";
import { h, render } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { races } from "../net/contests.js";
import { button } from "../ui/controls.js";
import { confirm, dialog } from "../ui/dialog.js";
import { nameOf } from "../ui/names.js";
import { isHosting, isOpenToJoin, isOver, noun, resultOf } from "./words.js";

export const ENTRANTS_LISTED = 100;

/** @param {ListedRace} race */
export function mayRun(race) {
  return isHosting(race) && !isOver(race);
}

/** @param {Race} race @param {Standing} standing */
export function removeEntrantButton(race, standing) {
  const stops = standing.game && !standing.outcome ? "Their game is stopped. " : "";
  const barring = race.tournament
    ? "They lose their place in this round, but stay in the tournament."
    : "They lose their place and can't come back, even to a rematch.";
  return mayRun(race) && removeButton(races, race, standing, stops + barring);
}

/** A round has its tournament's co-hosts, and none of its own. @param {ListedRace} race @param {AbortSignal} signal @param {string} [kind] */
export function raceCohostsButton(race, signal, kind) {
  return mayRun(race) && !race.tournament && cohostsButton(races, race.id, signal, kind);
}

/** Ends a race that is running, and cancels one that isn't. @param {ListedRace} race @param {string} [kind] */
export function stopButton(race, kind) {
  const { id, state, round } = race;
  const what = round ? `round ${round}` : "race";
  const shutsOut = round && isOpenToJoin(race) ? " Whoever hasn't played yet no longer can." : "";
  const end = () =>
    confirm(
      round ? `End ${what} now?` : "End the race now?",
      `Every game still in play is stopped where it stands, and ranked by its progress.${shutsOut}`,
      "End it",
      (signal) => races.change("end", id, signal),
    );
  const cancel = () =>
    confirm(
      round ? `Cancel ${what}?` : "Cancel this race?",
      "It is called off for everyone.",
      "Call it off",
      (signal) => races.change("cancel", id, signal),
    );
  return state === "running"
    ? button(`End ${what}`, end, { kind })
    : button(`Cancel ${what}`, cancel, { kind });
}

/** @param {Race} race @param {Standing} standing @param {string[]} absent */
function entrantRow(race, standing, absent) {
  const state = `${resultOf(standing, absent)} · ${count(standing.moves, "move")}`;
  return h(
    "li",
    "row",
    h("span", "what", nameOf(standing.player, standing), h("small", "", state)),
    removeEntrantButton(race, standing),
  );
}

/** @param {ListedRace} running */
export function hostDialog(running) {
  dialog(`Run the ${noun(running)}`, (close, signal) => {
    const view = h("div", "stack");
    /** @param {RaceView} latest */
    function changed({ race, absent }) {
      if (!mayRun(race)) return close();
      const open = isOpenToJoin(race) && !race.locked;
      render(
        view,
        h("p", "muted", open ? "Latecomers can still join." : "Nobody new can join."),
        h(
          "div",
          "buttons",
          isOpenToJoin(race) && lockButton(races, race, signal),
          raceCohostsButton(race, signal),
          stopButton(race),
        ),
        h(
          "ul",
          "rows whole-names",
          race.standings.map((standing) => entrantRow(race, standing, absent)),
        ),
      );
    }
    races.follow(running.id, ENTRANTS_LISTED, { changed, failed: close }, signal);
    return [view];
  });
}

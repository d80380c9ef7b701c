// What a host can do, from the race's page or from their own table.

import { h, render } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { followRace, runRace } from "../net/races.js";
import { isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { confirm, dialog } from "../ui/dialog.js";
import { nameOf, spokenName } from "../ui/names.js";
import { admits, isHosting, isOver, noun, resultOf } from "./words.js";

export const ENTRANTS_LISTED = 100;

/** @param {ListedRace} race */
export function mayRun(race) {
  return isHosting(race) && !isOver(race);
}

/** @param {Race} race @param {Standing} standing */
export function removeButton(race, standing) {
  if (!mayRun(race) || isMe(standing.player)) return null;
  const name = `Remove ${spokenName(standing)}`;
  const stops = standing.game && !standing.outcome ? "Their game is stopped. " : "";
  const barring = race.tournament
    ? "They lose their place in this round, but stay in the tournament."
    : "They lose their place and can't come back, even to a rematch.";
  const remove = () =>
    confirm(`${name}?`, stops + barring, "Remove", (signal) =>
      runRace("race.remove", { race: race.id, player: standing.player.id }, signal),
    );
  return button("Remove", remove, { icon: "close", kind: "bare quiet", name });
}

/** Ends a race that is running, and cancels one that isn't. @param {ListedRace} race @param {string} [kind] */
export function stopButton(race, kind) {
  const { id, state, round } = race;
  const what = round ? `round ${round}` : "race";
  const shutsOut = round && admits(race) ? " Whoever hasn't played yet no longer can." : "";
  const end = () =>
    confirm(
      round ? `End ${what} now?` : "End the race now?",
      `Every game still in play is stopped where it stands, and ranked by its progress.${shutsOut}`,
      "End it",
      (signal) => runRace("race.end", { race: id }, signal),
    );
  const cancel = () =>
    confirm(
      round ? `Cancel ${what}?` : "Cancel this race?",
      "It is called off for everyone.",
      "Call it off",
      (signal) => runRace("race.cancel", { race: id }, signal),
    );
  return state === "running"
    ? button(`End ${what}`, end, { kind })
    : button(`Cancel ${what}`, cancel, { kind });
}

/** There is none once the start has shut everybody out anyway. @param {Race} race @param {AbortSignal} signal @param {string} [kind] */
export function lockButton(race, signal, kind) {
  const { id, locked } = race;
  const turn = () => runRace("race.lock", { race: id, locked: !locked }, signal);
  return admits(race) && button(locked ? "Unlock" : "Lock", turn, { icon: "lock", kind });
}

/** @param {Race} race @param {Standing} standing */
function entrantRow(race, standing) {
  const state = `${resultOf(standing)} · ${count(standing.moves, "move")}`;
  return h(
    "li",
    "row",
    h("span", "what", nameOf(standing.player, standing), h("small", "", state)),
    removeButton(race, standing),
  );
}

/** @param {ListedRace} running */
export function hostDialog(running) {
  dialog(`Run the ${noun(running)}`, (close, signal) => {
    const view = h("div", "stack");
    /** @param {RaceView} latest */
    function changed({ race }) {
      if (isOver(race)) return close();
      const open = admits(race) && !race.locked;
      render(
        view,
        h("p", "muted", open ? "Latecomers can still join." : "Nobody new can join."),
        h("div", "buttons", lockButton(race, signal), stopButton(race)),
        h(
          "ul",
          "rows whole-names",
          race.standings.map((standing) => entrantRow(race, standing)),
        ),
      );
    }
    followRace(running.id, ENTRANTS_LISTED, { changed, failed: close }, signal);
    return [view];
  });
}

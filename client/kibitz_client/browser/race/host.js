// What a host can do, from the race's page or from their own table.

import { cohostsButton, lockButton, removeButton } from "../contest/host.js";
import { moveCount } from "../contest/words.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { races } from "../net/contests.js";
import { button } from "../ui/controls.js";
import { confirm, dialog } from "../ui/dialog.js";
import { nameOf } from "../ui/names.js";
import { isHosting, isOpenToJoin, isOver, resultOf, wordedFor } from "./words.js";

export const ENTRANTS_LISTED = 100;

/** @param {ListedRace} race */
export function mayRun(race) {
  return isHosting(race) && !isOver(race);
}

/** @param {Race} race @param {Standing} standing */
export function removeEntrantButton(race, standing) {
  const stops = standing.game && !standing.outcome && t("Their game is stopped.");
  const barring = race.tournament
    ? t("They lose their place in this round, but stay in the tournament.")
    : t("They lose their place and can't come back, even to a rematch.");
  return (
    mayRun(race) && removeButton(races, race, standing, stops ? `${stops} ${barring}` : barring)
  );
}

/** A round has its tournament's co-hosts, and none of its own. @param {ListedRace} race @param {AbortSignal} signal @param {string} [kind] */
export function raceCohostsButton(race, signal, kind) {
  return mayRun(race) && !race.tournament && cohostsButton(races, race.id, signal, kind);
}

/** Ends a race that is running, and cancels one that isn't. @param {ListedRace} race @param {string} [kind] */
export function stopButton(race, kind) {
  const { id, state, round } = race;
  const numbered = { number: round ?? 0 };
  const stops = t(
    "Every game still in play is stopped where it stands, and ranked by its progress.",
  );
  const shutsOut = round && isOpenToJoin(race) && t("Whoever hasn't played yet no longer can.");
  const end = () =>
    confirm(
      round ? t("End round {number} now?", numbered) : t("End the race now?"),
      shutsOut ? `${stops} ${shutsOut}` : stops,
      t("End it"),
      (signal) => races.change("end", id, signal),
    );
  const cancel = () =>
    confirm(
      round ? t("Cancel round {number}?", numbered) : t("Cancel this race?"),
      t("It is called off for everyone."),
      t("Call it off"),
      (signal) => races.change("cancel", id, signal),
    );
  return state === "running"
    ? button(round ? t("End round {number}", numbered) : t("End race"), end, { kind })
    : button(round ? t("Cancel round {number}", numbered) : t("Cancel race"), cancel, { kind });
}

/** @param {Race} race @param {Standing} standing @param {string[]} absent */
function entrantRow(race, standing, absent) {
  const state = `${resultOf(standing, absent)} · ${moveCount(standing.moves)}`;
  return h(
    "li",
    "row",
    h("span", "what", nameOf(standing.player, standing), h("small", "", state)),
    removeEntrantButton(race, standing),
  );
}

/** @param {ListedRace} running */
export function hostDialog(running) {
  // Translators: These are titles of the dialog with a host's controls.
  const title = wordedFor(running, { race: t("Run the race"), round: t("Run the round") });
  dialog(title, (close, signal) => {
    const view = h("div", "stack");
    /** @param {RaceView} latest */
    function changed({ race, absent }) {
      if (!mayRun(race)) return close();
      const open = isOpenToJoin(race) && !race.locked;
      render(
        view,
        h("p", "muted", open ? t("Latecomers can still join.") : t("Nobody new can join.")),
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

// A winning line, played back. It is nobody's game.

import { markMoves } from "../board/marks.js";
import { standingFrames } from "../game/frames.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { toast } from "../lib/toasts.js";
import { get } from "../net/api.js";
import { Refusal } from "../net/refusal.js";
import { Playback } from "../table/playback.js";
import { Table } from "../table/table.js";
import { button } from "../ui/controls.js";
import { go } from "../ui/router.js";
import { playFromHere } from "./practice.js";

/** @import { Visit } from "../ui/router.js" */

/** Long enough to see which move is coming. */
const STEP_MS = 800;

/** @param {Visit} visit @param {GameRecord} record @param {number} from the move after which it starts @param {HTMLElement} back */
function showSolution({ root, signal }, record, from, back) {
  const table = new Table(root, record.game, "solution", signal);
  const playback = new Playback(table, standingFrames(record), [back]);
  playback.briefest = STEP_MS;
  playback.moved.listen((position) => {
    const next = playback.frames[position + 1]?.event.move;
    markMoves(table.board, next ? [next] : []);
    if (position === playback.last)
      table.prompt.advise(
        tPlural({ one: "Solved in {n} move", other: "Solved in {n} moves" }, position),
      );
    else if (position === from) table.prompt.advise(t("The winning line starts here"));
  }, signal);
  if (record.reveal) table.offers.append(playFromHere(playback, record.reveal, signal));
  playback.stopAt(from);
  playback.toggle();
}

/** Where there is no line to show, or none yet, go back and say why. @param {string} address */
function goBackTo(address) {
  return (/** @type {unknown} */ error) => {
    if (!(error instanceof Refusal)) throw error;
    go(address, "replace");
    toast(error.message);
  };
}

/** The line that a game's review found. @param {Visit} visit */
export function showWinningLine(visit) {
  const { id, signal } = visit;
  const address = `/game/${id}?review`;
  const back = button(tContext("a button that opens a game's review", "Review"), address, {
    icon: "back",
    kind: "tool",
  });
  return Promise.all([
    get(`/games/${id}/solution`, signal),
    /** @type {Promise<Review>} */ (get(`/games/${id}/review`, signal)),
  ]).then(
    ([record, { winnable_after }]) => showSolution(visit, record, winnable_after ?? 0, back),
    goBackTo(address),
  );
}

/** @param {Visit} visit */
export function showRaceSolution(visit) {
  const address = `/race/${visit.id}`;
  const back = button(tContext("a kind of contest", "Race"), address, {
    icon: "back",
    kind: "tool",
  });
  return get(`/races/${visit.id}/solution`, visit.signal).then(
    (record) => showSolution(visit, record, 0, back),
    goBackTo(address),
  );
}

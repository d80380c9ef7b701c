// A winning line, played back. It is nobody's game.

import { standingFrames } from "../game/frames.js";
import { count } from "../lib/format.js";
import { get } from "../net/api.js";
import { Playback } from "../table/playback.js";
import { Stage } from "../table/stage.js";
import { button } from "../ui/controls.js";
import { playFromHere } from "./practice.js";

/** @import { Visit } from "../ui/router.js" */

/** @param {Visit} visit @param {GameRecord} record @param {number} from the move after which it starts @param {HTMLElement} back */
function showSolution({ root, signal }, record, from, back) {
  const stage = new Stage(root, record.game, "solution", signal);
  const playback = new Playback(stage, standingFrames(record), [back]);
  playback.moved.listen((position) => {
    if (position === playback.last) stage.prompt.stand(`Solved in ${count(position, "move")}`);
    else if (position === from) stage.prompt.stand("The winning line starts here");
  }, signal);
  if (record.reveal) stage.offers.append(playFromHere(playback, record.reveal, signal));
  playback.stopAt(from);
  playback.toggle();
}

/** The line that a game's review found. @param {Visit} visit */
export async function showWinningLine(visit) {
  const { id, signal } = visit;
  /** @type {Review} */
  const { winnable_after } = await get(`/games/${id}/review`, signal);
  const back = button("Review", `/game/${id}?review`, { icon: "back", kind: "tool" });
  showSolution(visit, await get(`/games/${id}/solution`, signal), winnable_after ?? 0, back);
}

/** @param {Visit} visit */
export async function showRaceSolution(visit) {
  const { id, signal } = visit;
  const back = button("Race", `/race/${id}`, { icon: "back", kind: "tool" });
  showSolution(visit, await get(`/races/${id}/solution`, signal), 0, back);
}

// The show's sentences. Pure.

import { moveName } from "../game/notation.js";
import { clock, number, raceTime, winningTime } from "../lib/format.js";
import { t } from "../lib/language.js";
import { spokenName } from "../ui/names.js";

/** @import { Run } from "./run.js" */
/** @import { Moment } from "./story.js" */

/** The two marks keep a right-to-left name from reordering the words around it. @param {Run} run */
export function nameIn({ standing }) {
  return `\u2068${spokenName(standing)}\u2069`;
}

/** A gap. One that is settled has its tenths. @param {number} ms */
export function seconds(ms, settled = false) {
  if (ms >= 100_000) return settled ? raceTime(ms) : clock(ms);
  const digits = settled ? 1 : 0;
  const n = number(ms / 1000, { minimumFractionDigits: digits, maximumFractionDigits: digits });
  // Translators: Seconds, after a space that doesn't break.
  return t("{n}\u00a0s", { n });
}

/** @param {Moment} moment */
function endingLine({ run, rival, lost_ms }) {
  const player = nameIn(run);
  const time = winningTime({ ...run.standing, ...run.result });
  switch (run.result?.outcome) {
    case "won":
      if (!rival || !lost_ms) return t("{player} finishes in {time}.", { player, time });
      return t("{player} finishes in {time}, {duration} after {rival}.", {
        player,
        time,
        duration: seconds(lost_ms, true),
        rival: nameIn(rival),
      });
    case "lost":
      return t("{player} is out, at a dead end.", { player });
    case "resigned":
      return t("{player} resigns.", { player });
    case "timeout":
      return t("{player} runs out of time.", { player });
    default:
      return t("{player} is stopped before the finish.", { player });
  }
}

/** The line of commentary. @param {Moment} moment */
export function commentOn(moment) {
  const { kind, run, lost_ms, index = 0 } = moment;
  const [player, rival] = [nameIn(run), moment.rival ? nameIn(moment.rival) : ""];
  if (kind === "end") return endingLine(moment);
  if (kind === "stuck") return t("{player} is at a dead end: no moves remain.", { player });
  if (kind === "part")
    // Translators: Until this move, the players had all made the same moves.
    return t("The lines part at move {number}.", { number: run.steps[index - 1].game.moves + 1 });
  if (kind === "lead")
    return rival
      ? t("{player} takes the lead from {rival}.", { player, rival })
      : t("{player} takes the lead.", { player });
  return lost_ms
    ? t("The gap opens: {player} loses {duration} to {rival} here.", {
        player,
        rival,
        duration: seconds(lost_ms, true),
      })
    : t("The gap opens: {rival} pulls away, and {player} gets no further.", { player, rival });
}

/** The move of one of a run's steps, if it has one. @param {Run} run @param {number} index @param {Layout} layout */
export function moveAt({ steps }, index, layout) {
  const move = steps[index]?.move;
  if (!move || !index) return "";
  return move === "undo"
    ? t("Move taken back")
    : moveName(move, steps[index - 1].game.piles, layout);
}

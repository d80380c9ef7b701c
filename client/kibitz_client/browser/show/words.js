// The show's sentences. Pure.

import { moveName } from "../game/notation.js";
import { clock, raceTime, winningTime } from "../lib/format.js";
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
  return `${(ms / 1000).toFixed(settled ? 1 : 0)}\u00a0s`;
}

/** @param {Moment} moment */
function endingLine({ run, rival, lost_ms }) {
  const name = nameIn(run);
  const time = winningTime({ ...run.standing, ...run.result });
  switch (run.result?.outcome) {
    case "won":
      return rival && lost_ms
        ? `${name} finishes in ${time}, ${seconds(lost_ms, true)} after ${nameIn(rival)}.`
        : `${name} finishes in ${time}.`;
    case "lost":
      return `${name} is out, at a dead end.`;
    case "resigned":
      return `${name} resigns.`;
    case "timeout":
      return `${name} runs out of time.`;
    default:
      return `${name} is stopped before the finish.`;
  }
}

/** The line of commentary. @param {Moment} moment */
export function commentOn(moment) {
  const { kind, run, lost_ms, index = 0 } = moment;
  const [name, rival] = [nameIn(run), moment.rival && nameIn(moment.rival)];
  if (kind === "end") return endingLine(moment);
  if (kind === "stuck") return `${name} is at a dead end: no moves remain.`;
  if (kind === "part") return `The lines part at move ${run.steps[index - 1].game.moves + 1}.`;
  if (kind === "lead")
    return rival ? `${name} takes the lead from ${rival}.` : `${name} takes the lead.`;
  return lost_ms
    ? `The gap opens: ${name} loses ${seconds(lost_ms, true)} to ${rival} here.`
    : `The gap opens: ${rival} pulls away, and ${name} gets no further.`;
}

/** The move of one of a run's steps, if it has one. @param {Run} run @param {number} index @param {Layout} layout */
export function moveAt({ steps }, index, layout) {
  const move = steps[index]?.move;
  if (!move || !index) return "";
  return move === "undo" ? "Move taken back" : moveName(move, steps[index - 1].game.piles, layout);
}

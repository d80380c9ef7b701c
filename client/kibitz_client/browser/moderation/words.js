// How the log, a case and a pace are put to a moderator.

import { count } from "../lib/format.js";

/** A daily's win at less than this for each move is unconfirmed. */
const QUICK_MS = 1000;
const CAN_BE_UNDONE = ["rename", "retitle", "disqualify", "ban", "dismiss"];

/** @type {Record<string, string>} */
export const REASONS = { name: "Name", title: "Title", cheating: "Cheating" };
/** @type {Record<string, string[]>} */
const DISMISSALS = {
  name: [
    "The reports about the name of {player} were dismissed.",
    "The reports about the name of {player} were opened again.",
  ],
  title: [
    "The reports about titles by {player} were dismissed.",
    "The reports about titles by {player} were opened again.",
  ],
  cheating: [
    "The reports of cheating by {player} were dismissed.",
    "The reports of cheating by {player} were opened again.",
  ],
};

/** What is said of an action, and of one that takes it back. @param {Action} action */
function sentences({ kind, game, before, after, reason }) {
  switch (kind) {
    case "rename":
      return before && after
        ? ["The name “{before}” was changed to “{after}”.", "The name “{after}” was given back."]
        : ["{player} was renamed.", "{player} may use an earlier name again."];
    case "retitle":
      if (before && after)
        return [
          "The title “{before}” by {player} was changed to “{after}”.",
          "The title “{after}” by {player} was put back.",
        ];
      if (before) return Array(2).fill("The title “{before}” by {player} was removed.");
      return after
        ? [
            "A title by {player} was set to “{after}”.",
            "The title “{after}” by {player} was put back.",
          ]
        : ["A title by {player} was changed.", "A title by {player} was put back."];
    case "disqualify":
      return game
        ? ["A result by {player} was disqualified.", "A result by {player} was put back."]
        : ["All results by {player} were disqualified.", "The results by {player} were put back."];
    case "ban":
      return ["{player} was banned.", "The ban on {player} was lifted."];
    case "dismiss":
      return DISMISSALS[reason ?? ""];
    case "moderator":
      return ["{player} was made a moderator.", "{player} is no longer a moderator."];
    case "code":
      return ["A pairing code was made for {player}."];
    case "delete":
      return ["A player was deleted."];
  }
}

/** A line of the log. `{player}`, `{before}` and `{after}` stand for those fields. @param {Action} action @returns {string} */
export function sentence(action) {
  return sentences(action)?.[Number(action.undo)] ?? "Something was done about {player}.";
}

/** Deleting a player erases the words that an undo would bring back. @param {Action} action */
export function canBeUndone({ kind, undo, undone, before, after }) {
  const erased = ["rename", "retitle"].includes(kind) && before === null && after === null;
  return CAN_BE_UNDONE.includes(kind) && !undo && !undone && !erased;
}

/** How far an action reached, if that was beyond one contest. @param {Action} action */
export function reach({ kind, contests }) {
  return contests > 1 && count(contests, kind === "retitle" ? "title" : "race");
}

/**
 * A win's pace, set against the limits of docs/playing/fair-play.md. Other games have none.
 * @param {Pick<JudgedGame, "outcome" | "pace_ms" | "assisted">} game
 * @param {boolean} bot whether its player is marked as one
 */
export function paceOf({ outcome, pace_ms, assisted }, bot) {
  if (outcome !== "won") return null;
  if (bot) return { figure: "Bot", meaning: "A declared bot may play at any pace.", quick: false };
  if (pace_ms === null) {
    const meaning = "No person is so fast, so the win is already marked as assisted.";
    return assisted ? { figure: "Over 6 moves a second", meaning, quick: true } : null;
  }
  const quick = pace_ms < QUICK_MS;
  // It is rounded down, so that a quick pace never reads as a second.
  const seconds = (Math.floor(pace_ms / 10) / 100).toFixed(2);
  const meaning = quick
    ? "Under a second a move is quick for a deal never seen before. See if their other wins are as quick."
    : "A person can play at a second a move or slower, so the pace alone shows nothing.";
  return { figure: `${seconds} s a move`, meaning, quick };
}

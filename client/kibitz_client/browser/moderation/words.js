// How the log, a case and a pace are put to a moderator.

import { number } from "../lib/format.js";
import { t, tContext, tNodes, tPlural } from "../lib/language.js";

/** @import { Child } from "../lib/dom.js" */
/** @typedef {Record<"player" | "before" | "after", Child>} Names */

/** A daily's win at less than this for each move is unconfirmed. */
const QUICK_MS = 1000;
const CAN_BE_UNDONE = ["rename", "retitle", "disqualify", "ban", "dismiss"];

/** @type {Record<string, string>} */
export const REASONS = {
  name: t("Name"),
  title: t("Title"),
  cheating: t("Cheating"),
};

/** @param {Action} action @param {Names} names */
function dismissal({ reason, undo }, names) {
  if (reason === "name")
    return undo
      ? tNodes("The reports about the name of {player} were opened again.", names)
      : tNodes("The reports about the name of {player} were dismissed.", names);
  if (reason === "title")
    return undo
      ? tNodes("The reports about titles by {player} were opened again.", names)
      : tNodes("The reports about titles by {player} were dismissed.", names);
  if (reason === "cheating")
    return undo
      ? tNodes("The reports of cheating by {player} were opened again.", names)
      : tNodes("The reports of cheating by {player} were dismissed.", names);
}

/** @param {Action} action @param {Names} names */
function renaming({ before, after, undo }, names) {
  if (before && after)
    return undo
      ? tNodes("The name “{after}” was given back.", names)
      : tNodes("The name “{before}” was changed to “{after}”.", names);
  return undo
    ? tNodes("{player} may use an earlier name again.", names)
    : tNodes("{player} was renamed.", names);
}

/** @param {Action} action @param {Names} names */
function retitling({ before, after, undo }, names) {
  if (after && undo) return tNodes("The title “{after}” by {player} was put back.", names);
  if (after)
    return before
      ? tNodes("The title “{before}” by {player} was changed to “{after}”.", names)
      : tNodes("A title by {player} was set to “{after}”.", names);
  if (before) return tNodes("The title “{before}” by {player} was removed.", names);
  return undo
    ? tNodes("A title by {player} was put back.", names)
    : tNodes("A title by {player} was changed.", names);
}

/** @param {Action} action @param {Names} names */
function disqualification({ game, undo }, names) {
  if (game)
    return undo
      ? tNodes("A result by {player} was put back.", names)
      : tNodes("A result by {player} was disqualified.", names);
  return undo
    ? tNodes("The results by {player} were put back.", names)
    : tNodes("All results by {player} were disqualified.", names);
}

/** @type {Record<string, (action: Action, names: Names) => Child[] | undefined>} */
const SENTENCES = {
  rename: renaming,
  retitle: retitling,
  disqualify: disqualification,
  dismiss: dismissal,
  ban: ({ undo }, names) =>
    undo ? tNodes("The ban on {player} was lifted.", names) : tNodes("{player} was banned.", names),
  moderator: ({ undo }, names) =>
    undo
      ? tNodes("{player} is no longer a moderator.", names)
      : tNodes("{player} was made a moderator.", names),
  code: (_, names) => tNodes("A pairing code was made for {player}.", names),
  delete: () => [t("A player was deleted.")],
};

/** A line of the log. @param {Action} action @param {(words: string | null) => Child} quote sets a user's own words apart */
export function sentence(action, quote) {
  const { kind, player, before, after } = action;
  const names = { player: quote(player.name), before: quote(before), after: quote(after) };
  return SENTENCES[kind]?.(action, names) ?? tNodes("Something was done about {player}.", names);
}

/** Deleting a player erases the words that an undo would bring back. @param {Action} action */
export function canBeUndone({ kind, undo, undone, before, after }) {
  const erased = ["rename", "retitle"].includes(kind) && before === null && after === null;
  return CAN_BE_UNDONE.includes(kind) && !undo && !undone && !erased;
}

/** How far an action reached, if that was beyond one contest. @param {Action} action */
export function reach({ kind, contests }) {
  if (contests <= 1) return false;
  return kind === "retitle"
    ? tPlural({ one: "{n} title", other: "{n} titles" }, contests)
    : tPlural({ one: "{n} race", other: "{n} races" }, contests);
}

/**
 * A win's pace, set against the limits of docs/playing/fair-play.md. Other games have none.
 * @param {Pick<JudgedGame, "outcome" | "pace_ms" | "assisted">} game
 * @param {boolean} bot whether its player is marked as one
 */
export function paceOf({ outcome, pace_ms, assisted }, bot) {
  if (outcome !== "won") return null;
  if (bot)
    return {
      figure: tContext("a player that is a program", "Bot"),
      meaning: t("A declared bot may play at any pace."),
      quick: false,
    };
  if (pace_ms === null) {
    const meaning = t("No person is so fast, so the win is already marked as assisted.");
    return assisted ? { figure: t("Over 6 moves a second"), meaning, quick: true } : null;
  }
  const quick = pace_ms < QUICK_MS;
  // It is rounded down, so that a quick pace never reads as a second.
  const seconds = number(Math.floor(pace_ms / 10) / 100, { minimumFractionDigits: 2 });
  const meaning = quick
    ? t(
        "Under a second a move is quick for a deal never seen before. See if their other wins are as quick.",
      )
    : t("A person can play at a second a move or slower, so the pace alone shows nothing.");
  // Translators: A pace, in seconds for each move.
  return { figure: t("{seconds} s a move", { seconds }), meaning, quick };
}

// Telling the player which of their moves weren't played. If a hidden tab finds that out, the words
// are saved until some page that is in view has shown them.

import { locale, t, tContext, tPlural } from "../lib/language.js";
import { recallObject, remember } from "../lib/storage.js";
import { toast } from "../lib/toasts.js";

/** @typedef {{code: string, message: string}} Reason */
/** @typedef {{game: string, words: string}} Report */

/** More names than this don't fit under the cards on a phone. */
const MOST_NAMED = 3;
const MOST_KEPT = 10;
/** @type {Record<string, string>} */
const REASONS = { stale: t("The game had changed."), game_over: t("The game had ended.") };

/** The table on show, by its game. @type {Map<string, (words: string) => void>} */
const tables = new Map();
/** Reports that were shown on another page. They are shown again at their game's table. @type {Report[]} */
let toasted = [];

/** The name of an action that is no move. @param {string} type */
export function nameOf(type) {
  return type === "undo"
    ? tContext("a noun, in a list of moves", "undo")
    : tContext("a noun, in a list of moves", "finish");
}

/** @param {Reason} reason @param {string[]} names of the moves, in the order made */
export function whyNotPlayed({ code, message }, names) {
  const why = REASONS[code] ?? message;
  if (names.length <= MOST_NAMED) {
    const moves = new Intl.ListFormat(locale, { type: "unit" }).format(names);
    // Translators: {moves} lists up to three moves by their short names, such as "2♠ on 3♦".
    return `${why} ${t("Not played: {moves}.", { moves })}`;
  }
  // Translators: {move} is a move's short name, such as "2♠ on 3♦".
  const which = tPlural(
    {
      one: "Not played: {move}, and the {n} move after it.",
      other: "Not played: {move}, and the {n} moves after it.",
    },
    names.length - 1,
    { move: names[0] },
  );
  return `${why} ${which}`;
}

/** @returns {Report[]} */
function unseen() {
  return Object.values(recallObject("unplayed"));
}

/** @param {Report[]} reports */
function show(reports) {
  for (const { game, words } of reports) tables.get(game)?.(words);
  const away = reports.filter(({ game }) => !tables.has(game));
  if (!away.length || document.hidden) return;
  toasted = [...toasted, ...away].slice(-MOST_KEPT);
  const news = [...new Set(away.map(({ words }) => words))].join(" ");
  // Translators: {news} is one or more whole sentences.
  toast(t("In a game that you left: {news}", { news }));
}

/** @param {string} game @param {string} words */
export function report(game, words) {
  if (document.hidden)
    remember("unplayed", JSON.stringify([...unseen(), { game, words }].slice(-MOST_KEPT)));
  show([{ game, words }]);
}

/** Have a game's reports shown at its table. @param {string} game @param {(words: string) => void} say @param {AbortSignal} signal */
export function hearReports(game, say, signal) {
  tables.set(game, say);
  signal.addEventListener("abort", () => tables.delete(game));
  const earlier = toasted.filter((one) => one.game === game);
  toasted = toasted.filter((one) => one.game !== game);
  if (earlier.length) toast("");
  show(earlier);
}

function showUnseen() {
  if (document.hidden) return;
  show(unseen());
  remember("unplayed", null);
}

document.addEventListener("visibilitychange", showUnseen);
addEventListener("storage", ({ key }) => key === "kibitz.unplayed" && showUnseen());
showUnseen();

// A fresh game that may confirm its player's win in a daily: what it takes, and whether it did.

import { invitation } from "../daily/confirm.js";
import { forgetDaily } from "../daily/unconfirmed.js";
import { seconds } from "../daily/words.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce, toast } from "../lib/toasts.js";
import { get } from "../net/api.js";
import { races } from "../net/contests.js";
import { placeIn, raceAddress } from "../race/words.js";
import { button } from "../ui/controls.js";
import { hintWarnings } from "./hints.js";

/** @import { Table } from "./table.js" */
/** `judged` comes once the game has been won, and the server has been asked what that did. @typedef {{view: RaceView, announced?: boolean, judged?: {assisted: boolean, confirmed: boolean}}} Attempt */

const CONFIRMED = t("Your daily win is confirmed.");
const HINT_WARNING = t(
  "With a hint, this game can't confirm your daily win. Another deal still can.",
);
/** The game that has just been won is looked for among this many of the player's latest. */
const LATEST_GAMES = 10;

/** @type {WeakMap<Table, Attempt>} */
const attempts = new WeakMap();

/** The race's own push may be seconds away, so the outcome is asked for. @param {Table} table @param {string} daily */
async function judge({ game, signal }, daily) {
  /** @type {[RacePage, {games: GameSummary[]}]} */
  const [{ you }, { games }] = await Promise.all([
    get(`/races/${daily}?limit=0`, signal),
    get(`/players/${game.player.id}/games?limit=${LATEST_GAMES}`, signal),
  ]);
  const assisted = games.some((one) => one.id === game.id && one.assisted);
  return { assisted, confirmed: you?.unconfirmed === false };
}

/** Follow the daily that this table's game could confirm a win in. @param {Table} table @param {string} daily its id @param {() => void} changed called when the result should be drawn again */
export function follow(table, daily, changed) {
  const { game, signal } = table;
  const forget = () => forgetDaily(game.variant, daily);

  /** @param {RaceView} view */
  function raceChanged(view) {
    const before = attempts.get(table);
    if (!view.confirm_ms) forget();
    if (!before && !view.confirm_ms) return;
    attempts.set(table, { ...before, view });
    // A duel confirms a win too, but its result has no room for the news.
    if (game.race) {
      if (before?.view.you?.unconfirmed && view.you?.unconfirmed === false) toast(CONFIRMED);
      return;
    }
    if (view.confirm_ms) hintWarnings.set(table, HINT_WARNING);
    else hintWarnings.delete(table);
    if (!before) begin(view);
    changed();
  }

  /** @param {RaceView} view */
  function begin({ race, confirm_ms }) {
    const aim = t("Win at {seconds} a move to confirm your daily win.", {
      seconds: seconds(confirm_ms ?? 0),
    });
    if (!table.game.outcome) table.prompt.say(aim);
    async function judgeIfWon() {
      if (table.game.outcome !== "won") return;
      const judged = await judge(table, race.id).catch(() => undefined);
      Object.assign(attempts.get(table) ?? {}, { judged });
      races.refresh(race.id);
      changed();
    }
    table.moved.listen(judgeIfWon, signal);
    judgeIfWon();
  }

  races.follow(daily, 0, { changed: raceChanged, failed: forget }, signal);
}

/** @param {Game} game @param {Attempt["judged"]} judged */
function whyNot({ outcome }, judged) {
  if (outcome !== "won") return t("Your daily win can still be confirmed.");
  return judged?.assisted
    ? t("This win counts as assisted, so it doesn't confirm your daily win.")
    : t("This win wasn't quite quick enough to confirm your daily win.");
}

/** What an ended game did for the daily win that was waiting, for its result. @param {Table} table */
export function result(table) {
  const attempt = attempts.get(table);
  const { game, signal } = table;
  if (!attempt?.view.you || game.race) return null;
  const { view, judged } = attempt;
  const { race, you } = attempt.view;
  const news = (/** @type {string} */ words, more = "") =>
    h(
      "div",
      "confirming",
      h("p", "", h("strong", "", words), more && ` ${more}`),
      button(t("See the daily"), raceAddress(race), { kind: "ghostly", icon: "trophy" }),
    );
  /** The verdict on a win comes after the result has been read out. @param {string} words */
  function saidOnce(words) {
    if (!attempt || attempt.announced || game.outcome !== "won") return words;
    attempt.announced = true;
    announce(words);
    return words;
  }
  // Translators: "It" is your daily win, and {place} is like "2nd of 7".
  const place = t("It is now {place}.", { place: placeIn(race, you) });
  if (!you.unconfirmed) return news(saidOnce(CONFIRMED), race.ranked > 1 ? place : "");
  if (!view.confirm_ms)
    return news(saidOnce(t("The daily has finished, so your win there stays unconfirmed.")));
  if (game.outcome === "won" && (!judged || judged.confirmed))
    return news(t("Checking this against your daily win…"));
  return invitation(view, signal, saidOnce(whyNot(game, judged)), t("Try another deal"));
}

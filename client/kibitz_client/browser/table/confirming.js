// A fresh game that may confirm its player's win in a daily: what it takes, and whether it did.

import { dailyToConfirm, forgetDaily, invitation } from "../daily/confirm.js";
import { seconds } from "../daily/words.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/toasts.js";
import { get } from "../net/api.js";
import { races } from "../net/contests.js";
import { placeIn, raceAddress } from "../race/words.js";
import { button } from "../ui/controls.js";
import { hintWarnings } from "./hints.js";

/** @import { Table } from "./table.js" */
/** `judged` comes once the game has been won, and the server has been asked what that did. @typedef {{view: RaceView, judged?: {assisted: boolean, confirmed: boolean}}} Attempt */

const CONFIRMED = "Your daily win is confirmed.";
const HINT_WARNING = "With a hint, this game can't confirm your daily win. Another deal still can.";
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

/** Follow the daily that this table's game could confirm a win in, if there is one. @param {Table} table @param {() => void} changed called when the result should be drawn again */
export function followConfirming(table, changed) {
  const { game, mode, signal } = table;
  const daily = dailyToConfirm(game.variant);
  if (!daily || mode !== "play" || game.custom || game.race === daily) return;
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
    const aim = `Win at ${seconds(confirm_ms ?? 0)} a move to confirm your daily win.`;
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
  if (outcome !== "won") return "Your daily win can still be confirmed.";
  return judged?.assisted
    ? "This win counts as assisted, so it doesn't confirm your daily win."
    : "This win wasn't quite quick enough to confirm your daily win.";
}

/** What an ended game did for the daily win that was waiting, for its result. @param {Table} table */
export function confirmingResult(table) {
  const attempt = attempts.get(table);
  const { game, signal } = table;
  if (!attempt?.view.you || game.race) return null;
  const { view, judged } = attempt;
  const { race, you } = attempt.view;
  const news = (/** @type {string} */ words, more = "") =>
    h(
      "div",
      { class: "confirming", role: "status" },
      h("p", "", h("strong", "", words), more && ` ${more}`),
      button("See the daily", raceAddress(race), { kind: "ghostly", icon: "trophy" }),
    );
  if (!you.unconfirmed)
    return news(CONFIRMED, race.ranked > 1 ? `It is now ${placeIn(race, you)}.` : "");
  if (!view.confirm_ms) return news("The daily has finished, so your win there stays unconfirmed.");
  if (game.outcome === "won" && (!judged || judged.confirmed))
    return news("Checking this against your daily win…");
  return invitation(view, signal, whyNot(game, judged), "Try another deal");
}

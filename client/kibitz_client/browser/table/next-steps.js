// What to do at a dead end or a result: take a move back, play the same deal again, or a new one.

import { play, practise } from "../deal/start.js";
import { acceptChallenge, attemptAt, readChallenge } from "../duel/attempts.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { get } from "../net/api.js";
import { ask } from "../net/link.js";
import { isMe } from "../net/session.js";
import { isOver } from "../race/words.js";
import { button } from "../ui/controls.js";
import { go } from "../ui/router.js";

/** @import { Table } from "./table.js" */

/** A deal is revealed only once its game has ended. A game that answered a challenge is played against it again. @param {Game} game @param {AbortSignal} signal */
async function sameDeal(game, signal) {
  if (!game.outcome) await ask("resign", { game: game.id }, signal);
  const attempt = attemptAt(game);
  if (attempt) return acceptChallenge(await readChallenge(attempt, signal), signal);
  /** @type {GameRecord} */
  const { reveal } = await get(`/games/${game.id}`, signal);
  if (!reveal) throw new Error(t("This deal is sealed until its race is over."));
  await practise(game, reveal, signal);
}

/** The buttons for a new deal and for the same one again, which comes first after a practice game. @param {Table} table @param {boolean} foremost whether nothing else is more pressing */
export function nextDealButtons({ game, view, signal }, foremost) {
  const mine = isMe(game.player);
  const again = mine && game.custom && !game.race && Boolean(game.outcome);
  const style = (/** @type {boolean} */ first, /** @type {string} */ key) => ({
    kind: first && foremost ? "primary" : "",
    key: mine ? key : undefined,
  });
  const deal = () => play(game.variant, signal, game.outcome ? undefined : game);
  const fresh = button(mine ? t("New deal") : t("Play a game"), deal, style(!again, "N"));
  if (game.race && !(view && isOver(view.race))) return [fresh];
  const label = mine ? t("Same deal again") : t("Play this deal");
  const same = button(
    again ? t("Play again") : label,
    () => sameDeal(game, signal),
    style(again, "S"),
  );
  return again ? [same, fresh] : [fresh, same];
}

/**
 * @param {Table} table
 * @param {{undo: () => void, resign: () => void, dismiss: () => void}} acts
 */
export function showDeadEnd(table, { undo, resign, dismiss }) {
  const { game, signal } = table;
  // Every event after the deal is a move or an undo.
  const undoable = game.undo && game.moves > game.seq - 1 - game.moves;
  async function review() {
    await ask("resign", { game: game.id }, signal);
    go(`/game/${game.id}?review`);
  }
  const why = game.stuck
    ? t("Nothing from here leads anywhere.")
    : t("No move looks helpful from here.");
  table.notice(
    game.stuck ? t("No moves remain") : t("No way forward was found"),
    h("p", "", why, !game.race && ` ${t("Dealing resigns this game.")}`),
    h(
      "div",
      "buttons",
      undoable && button(t("Take back"), undo, { kind: "primary", icon: "undo", key: "U" }),
      game.race ? button(t("Give up"), resign) : nextDealButtons(table, !undoable),
    ),
    h(
      "div",
      "buttons",
      !game.race &&
        button(t("Resign and review"), review, { icon: "chart", kind: "small ghostly" }),
      button(t("Look again"), dismiss, { kind: "small ghostly", key: "Escape" }),
    ),
  );
}

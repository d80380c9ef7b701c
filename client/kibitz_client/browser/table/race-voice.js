// Passes the news of a player's race to a screen reader.

import { RaceNews } from "../game/race-news.js";
import { t } from "../lib/language.js";
import { announce } from "../lib/toasts.js";
import { spokenName } from "../ui/names.js";

/** @import { Runner } from "../duel/recording.js" */
/** @import { Table } from "./table.js" */

/** @type {WeakMap<Table, RaceNews>} */
const told = new WeakMap();

/**
 * Call this whenever the bars are drawn, with what they show, so that it never gives more away.
 * @param {Table} table
 * @param {number} own the player's progress
 * @param {(Runner & {ghost?: boolean})[]} rivals
 */
export function sayRaceNews(table, own, rivals) {
  const { game, mode, elapsed } = table;
  if (mode !== "play" || game.outcome) return;
  const news = told.get(table) ?? new RaceNews();
  told.set(table, news);
  const field = rivals.map((rival) => ({
    id: rival.player.id,
    progress: rival.progress,
    leads: rival.ghost
      ? t("The leader's ghost is ahead of you.")
      : t("{player} takes the lead.", { player: spokenName(rival) }),
  }));
  const leads = rivals[0]?.ghost
    ? t("You are ahead of the leader's ghost.")
    : t("You take the lead.");
  const left = (game.deadline ?? Infinity) - game.started_at - elapsed;
  announce(news.next([{ id: game.player.id, progress: own, leads }, ...field], elapsed, left));
}

// /game/{id}: your table, somebody else's, a replay, or a sealed game's progress.

import { within } from "../lib/signals.js";
import { get } from "../net/api.js";
import { followGame } from "../net/feeds.js";
import { Refusal } from "../net/link.js";
import { isMe } from "../net/session.js";
import { Rematch } from "../race/rematch.js";
import { attend } from "../race/summons.js";
import { playAt } from "../table/playing.js";
import { showReplay } from "../table/replay.js";
import { showResult } from "../table/result.js";
import { RIVALS_SHOWN, showRivals } from "../table/rivals.js";
import { Stage, WATCHING_ROWS } from "../table/stage.js";
import { watchAt } from "../table/watching.js";
import { escortBack } from "../tournament/usher.js";
import { takeHanded } from "../ui/start.js";
import { sealedPage } from "./sealed.js";

/** @import { Visit } from "../ui/router.js" */

/** @param {HTMLElement} root @param {Game} first @param {AbortSignal} signal */
function liveTable(root, first, signal) {
  const mine = isMe(first.player);
  if (mine && first.race) attend(first.race, signal);
  const stage = new Stage(root, first, mine ? "play" : "watch", signal);
  const show = mine ? playAt(stage) : watchAt(stage);
  const conclude = () => stage.game.outcome && showResult(stage, rematch);
  /** @type {Rematch} */
  const rematch = new Rematch(conclude, signal);
  const escort = escortBack(signal);
  if (first.race) showRivals(stage);
  stage.raced.listen((view) => {
    rematch.update(view);
    if (mine) escort(view.race);
    conclude();
  }, signal);
  stage.followRace(mine ? RIVALS_SHOWN + 1 : WATCHING_ROWS);
  return {
    stage,
    /** @param {Game} game @param {GameEvent} [event] */
    changed(game, event) {
      show(game, event);
      conclude();
    },
  };
}

/** @param {Visit} visit */
export function gamePage(visit) {
  const { root, id, failed } = visit;
  const live = within(visit.signal);
  /** @type {ReturnType<typeof liveTable> | null} */
  let table = null;
  let watchers = 0;

  /** @param {unknown} error */
  function refused(error) {
    live.abort();
    if (error instanceof Refusal && error.code === "sealed") sealedPage(visit).catch(failed);
    else failed(error);
  }

  async function replay() {
    live.abort();
    showReplay(root, await get(`/games/${id}`, visit.signal), visit.signal);
  }

  const handed = takeHanded(id);
  if (handed && !handed.outcome) {
    table = liveTable(root, handed, live.signal);
    if (handed.seq === 1) table.stage.board.deal(handed.piles);
    table.changed(handed);
  }
  followGame(
    id,
    {
      changed(game, event) {
        if (!table && game.outcome) return void replay().catch(refused);
        table ??= liveTable(root, game, live.signal);
        table.stage.watchers = watchers;
        table.changed(game, event);
      },
      crowd(number) {
        watchers = number;
        if (table) table.stage.watchers = number;
      },
      failed: refused,
    },
    live.signal,
  );
}

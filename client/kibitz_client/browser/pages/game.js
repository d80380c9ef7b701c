// /game/{id}: your table, somebody else's, a replay or review, or a sealed game's progress.

import { within } from "../lib/signals.js";
import { get } from "../net/api.js";
import { followGame } from "../net/feeds.js";
import { Refusal } from "../net/link.js";
import { isMe } from "../net/session.js";
import { Rematch } from "../race/rematch.js";
import { attend } from "../race/summons.js";
import { playAt } from "../table/playing.js";
import { showResult } from "../table/result.js";
import { RIVALS_SHOWN, showRivals } from "../table/rivals.js";
import { Stage, WATCHING_ROWS } from "../table/stage.js";
import { spectate } from "../table/watching.js";
import { escortBack } from "../tournament/usher.js";
import { styled } from "../ui/router.js";
import { takeHanded } from "../ui/start.js";
import { showWaiting } from "../ui/waiting.js";
import { sealedPage } from "./sealed.js";

/** @import { Crowd } from "../net/feeds.js" */
/** @import { Visit } from "../ui/router.js" */

/** A game with no gallery costs the server nothing, so a player opens one only for spectators. @param {Stage} stage */
function hearReactions(stage) {
  /** @type {AbortController | null} */
  let watched = null;
  return () => {
    if (!stage.watchers) {
      watched?.abort();
      watched = null;
    } else if (!watched) {
      watched = within(stage.signal);
      const { signal } = watched;
      import("../gallery/reactions.js").then(
        ({ showReactions }) => showReactions(stage, signal),
        () => {},
      );
    }
  };
}

/** @param {HTMLElement} root @param {Game} first @param {AbortSignal} signal */
function liveTable(root, first, signal) {
  const mine = isMe(first.player);
  if (mine && first.race) attend(first.race, signal);
  const stage = new Stage(root, first, mine ? "play" : "watch", signal);
  const show = mine ? playAt(stage) : spectate(stage);
  const conclude = () => stage.game.outcome && showResult(stage, rematch);
  /** @type {Rematch} */
  const rematch = new Rematch(conclude, signal);
  const escort = escortBack(signal);
  const hear = mine && !first.race ? hearReactions(stage) : null;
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
    /** @param {Crowd} crowd */
    crowd(crowd) {
      stage.seeCrowd(crowd);
      hear?.();
    },
  };
}

/** @param {Visit} visit */
async function lookBack(visit) {
  const { root, id, query, signal } = visit;
  showWaiting(root, query.has("solution") ? "winning line" : "game's record", signal);
  if (query.has("solution")) return (await import("../review/solution.js")).showWinningLine(visit);
  const [show, record] = await Promise.all([
    query.has("review")
      ? styled("chart", styled("review", import("../review/review.js"))).then(
          ({ showReview }) => showReview,
        )
      : import("../table/replay.js").then(({ showReplay }) => showReplay),
    get(`/games/${id}`, signal),
  ]);
  if (!signal.aborted) show(root, record, signal);
}

/** @param {Visit} visit */
export function gamePage(visit) {
  const { root, id, failed } = visit;
  const live = within(visit.signal);
  /** @type {ReturnType<typeof liveTable> | null} */
  let table = null;

  /** @param {unknown} error */
  function refused(error) {
    live.abort();
    if (error instanceof Refusal && error.code === "sealed") sealedPage(visit).catch(failed);
    else failed(error);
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
        if (!table && game.outcome) {
          live.abort();
          return void lookBack(visit).catch(refused);
        }
        table ??= liveTable(root, game, live.signal);
        table.changed(game, event);
      },
      crowd: (crowd) => table?.crowd(crowd),
      failed: refused,
    },
    live.signal,
  );
}

// /game/{id}: your table, somebody else's, a replay or review, or a sealed game's progress.

import { takeHanded } from "../deal/start.js";
import { spectate } from "../gallery/spectate.js";
import { toast } from "../lib/notices.js";
import { within } from "../lib/signals.js";
import { get } from "../net/api.js";
import { followGame } from "../net/feeds.js";
import { state } from "../net/link.js";
import { Refusal } from "../net/refusal.js";
import { isMe } from "../net/session.js";
import { playAt } from "../table/playing.js";
import { Stage, WATCHING_ROWS } from "../table/stage.js";
import { go, styled } from "../ui/router.js";
import { showWaiting } from "../ui/waiting.js";

/** @import { Crowd } from "../net/feeds.js" */
/** @import { Visit } from "../ui/router.js" */

const RIVALS_SHOWN = 7;

/** A table that was left while the link was down. Until it is back, nothing newer can be had. @type {Game | null} */
let left = null;
state.listen((link) => {
  if (link === "online") left = null;
});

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

/** @param {Stage} stage */
async function enterRace(stage) {
  const { game, signal } = stage;
  const [{ showRivals }, { attend }, { escortBack }] = await Promise.all([
    import("../table/rivals.js"),
    import("../race/summons.js"),
    import("../tournament/usher.js"),
  ]);
  if (signal.aborted) return;
  showRivals(stage, RIVALS_SHOWN);
  if (stage.mode !== "play" || !game.race) return;
  attend(game.race, signal);
  const escort = escortBack(signal);
  stage.raced.listen(({ race }) => escort(race), signal);
  if (stage.view) escort(stage.view.race);
}

/** @param {Visit} visit @param {Game} first @param {AbortSignal} signal */
function liveTable({ root, failed }, first, signal) {
  const mine = isMe(first.player);
  const stage = new Stage(root, first, mine ? "play" : "watch", signal);
  const show = mine ? playAt(stage, failed) : spectate(stage);
  const hear = mine && !first.race ? hearReactions(stage) : null;
  // Play goes on without a part that couldn't be fetched, until there is a result to show.
  function fetchTheRest() {
    const parts = [import("../table/result.js").then(({ showResults }) => showResults(stage))];
    if (first.race) parts.push(enterRace(stage));
    Promise.all(parts).catch((error) => {
      const giveUp = () => stage.game.outcome && failed(error);
      stage.moved.listen(giveUp, signal);
      giveUp();
    });
  }
  stage.afterPainting(fetchTheRest);
  stage.side.classList.toggle("rivals", Boolean(first.race));
  stage.followRace(mine ? RIVALS_SHOWN + 1 : WATCHING_ROWS);
  signal.addEventListener("abort", () => {
    left = state.value === "online" ? null : stage.game;
  });
  return {
    stage,
    changed: show,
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
    const shown = table?.stage.game;
    const code = error instanceof Refusal && error.code;
    if (code === "sealed")
      import("./sealed.js").then(({ sealedPage }) => sealedPage(visit)).catch(failed);
    else if (code === "not_found" && shown && (shown.audience !== "nobody" || isMe(shown.player))) {
      // Otherwise it may only be that this device has been signed out.
      const { race } = shown;
      go(race ? `/race/${race}` : "/", "replace");
      toast("The server was set back to before that game was dealt.");
    } else failed(error);
  }

  const handed = takeHanded(id);
  const known = handed ?? (left?.id === id ? left : null);
  if (known && !known.outcome) {
    table = liveTable(visit, known, live.signal);
    if (handed?.seq === 1) table.stage.board.deal(handed.piles);
    table.changed(known, undefined);
  } else showWaiting(root, "game", live.signal);
  followGame(
    id,
    {
      changed(game, event) {
        if (!table && game.outcome) {
          live.abort();
          return void lookBack(visit).catch(refused);
        }
        table ??= liveTable(visit, game, live.signal);
        table.changed(game, event);
      },
      crowd: (crowd) => table?.crowd(crowd),
      failed: refused,
    },
    live.signal,
  );
}

// /game/{id}: your table, somebody else's, a replay or review, or a sealed game's progress.

import { takeOpenedGame } from "../deal/start.js";
import { t } from "../lib/language.js";
import { within } from "../lib/signals.js";
import { recall } from "../lib/storage.js";
import { toast } from "../lib/toasts.js";
import { get } from "../net/api.js";
import { followGame } from "../net/feeds.js";
import { state } from "../net/link.js";
import { Refusal } from "../net/refusal.js";
import { isMe } from "../net/session.js";
import { isDuel } from "../race/basics.js";
import { playAt } from "../table/playing.js";
import { Table, WATCHING_ROWS } from "../table/table.js";
import { go, styled } from "../ui/router.js";
import { showWaiting } from "../ui/waiting.js";

/** @import { Crowd } from "../net/feeds.js" */
/** @import { Visit } from "../ui/router.js" */

const RIVALS_SHOWN = 7;

/** The game whose page was left while the link was down. It is kept so that the player can come back to it offline. @type {Game | null} */
let leftOffline = null;
state.listen((link) => {
  if (link === "online") leftOffline = null;
});

/** A game with no gallery costs the server nothing, so a player opens one only for spectators. @param {Table} table */
function followReactions(table) {
  /** @type {AbortController | null} */
  let watched = null;
  return () => {
    if (!table.watchers) {
      watched?.abort();
      watched = null;
    } else if (!watched) {
      watched = within(table.signal);
      const { signal } = watched;
      styled("gallery", import("../gallery/reactions.js")).then(
        ({ showReactions }) => showReactions(table, signal),
        () => {},
      );
    }
  };
}

/** @param {Table} table */
async function enterRace(table) {
  const { game, signal } = table;
  const [{ showRivals }, { hideAlertFor }, { returnAfterRound }] = await Promise.all([
    styled("rivals", import("../table/rivals.js")),
    import("../race/alert-bar.js"),
    import("../tournament/redirects.js"),
  ]);
  if (signal.aborted) return;
  if (table.mode === "play" && game.race) hideAlertFor(game.race, signal);
  if (isDuel((await table.firstView()).race))
    return (await styled("duel", import("../table/duel.js"))).showDuel(table);
  showRivals(table, RIVALS_SHOWN);
  if (table.mode !== "play") return;
  const returnIfOver = returnAfterRound(signal);
  table.raceChanged.listen(({ race }) => returnIfOver(race), signal);
  if (table.view) returnIfOver(table.view.race);
}

/** The cards show at once, and a spectator's tools follow, so that no player has to fetch them. @param {Table} table @param {Visit["failed"]} failed */
function spectateSoon(table, failed) {
  /** @type {(game: Game, event?: GameEvent) => void} */
  let show = (game, event) => table.show(game, event);
  import("../gallery/spectate.js").then(({ spectate }) => {
    if (table.signal.aborted) return;
    show = spectate(table);
    show(table.game);
  }, failed);
  return (/** @type {Game} */ game, /** @type {GameEvent | undefined} */ event) =>
    show(game, event);
}

/** @param {Visit} visit @param {Game} first @param {AbortSignal} signal */
function liveTable({ root, failed }, first, signal) {
  const mine = isMe(first.player);
  const table = new Table(root, first, mine ? "play" : "watch", signal);
  const show = mine ? playAt(table, failed) : spectateSoon(table, failed);
  const updateReactions = mine && !first.race ? followReactions(table) : null;
  // This reads the key of duel/attempts.js itself, to spare every first visit that module.
  const challenged = mine && recall(`attempt.${first.id}`);
  // Play goes on without a part that couldn't be fetched, until there is a result to show.
  function fetchTheRest() {
    const parts = [
      challenged
        ? styled("rivals", import("../table/challenge.js")).then(({ showChallenge }) =>
            showChallenge(table),
          )
        : import("../table/result.js").then(({ showResults }) => showResults(table)),
    ];
    if (first.race) parts.push(enterRace(table));
    Promise.all(parts).catch((error) => {
      const giveUp = () => table.game.outcome && failed(error);
      table.moved.listen(giveUp, signal);
      giveUp();
    });
  }
  table.afterPainting(fetchTheRest);
  table.side.classList.toggle("rivals", Boolean(first.race || challenged));
  table.followRace(mine ? RIVALS_SHOWN + 1 : WATCHING_ROWS);
  signal.addEventListener("abort", () => {
    leftOffline = state.value === "online" ? null : table.game;
  });
  return {
    table,
    changed: show,
    /** @param {Crowd} crowd */
    crowd(crowd) {
      table.seeCrowd(crowd);
      updateReactions?.();
    },
  };
}

/** @param {Visit} visit */
async function showFinishedGame(visit) {
  const { root, id, query, signal } = visit;
  showWaiting(
    root,
    query.has("solution") ? t("Fetching the winning line…") : t("Fetching the game's record…"),
    signal,
  );
  if (query.has("solution")) return (await import("../review/solution.js")).showWinningLine(visit);
  const [show, record] = await Promise.all([
    query.has("review")
      ? styled("chart", styled("review", import("../review/review.js"))).then(
          ({ showReview }) => showReview,
        )
      : import("../table/replay.js").then(({ showReplay }) => showReplay),
    get(`/games/${id}`, signal),
  ]);
  if (!signal.aborted) show(root, record, signal, query);
}

/** @param {Visit} visit */
export function gamePage(visit) {
  const { root, id, failed } = visit;
  const live = within(visit.signal);
  /** @type {ReturnType<typeof liveTable> | null} */
  let opened = null;

  /** @param {unknown} error */
  function refused(error) {
    live.abort();
    const shown = opened?.table.game;
    const code = error instanceof Refusal && error.code;
    if (code === "sealed")
      import("./sealed.js").then(({ sealedPage }) => sealedPage(visit)).catch(failed);
    else if (code === "not_found" && shown && (shown.audience !== "nobody" || isMe(shown.player))) {
      // Somebody else's private game is excluded, since this device may only have been signed out.
      const { race } = shown;
      go(race ? `/race/${race}` : "/", "replace");
      toast(t("The server was set back to before that game was dealt."));
    } else failed(error);
  }

  const justDealt = takeOpenedGame(id);
  const known = justDealt ?? (leftOffline?.id === id ? leftOffline : null);
  if (known && !known.outcome) {
    opened = liveTable(visit, known, live.signal);
    if (justDealt?.seq === 1) opened.table.board.deal(justDealt.piles);
    opened.changed(known, undefined);
  } else showWaiting(root, t("Fetching the game…"), live.signal);
  followGame(
    id,
    {
      changed(game, event) {
        if (!opened && game.outcome) {
          live.abort();
          return void showFinishedGame(visit).catch(refused);
        }
        opened ??= liveTable(visit, game, live.signal);
        opened.changed(game, event);
      },
      crowd: (crowd) => opened?.crowd(crowd),
      failed: refused,
    },
    live.signal,
  );
}

// /player/{id}/tv?overlay: one player's public games, one after another.

import { shareChannel, showWaiting } from "../channel/cards.js";
import { showSealed } from "../channel/sealed.js";
import { Tuner } from "../channel/tuner.js";
import { moveCount } from "../contest/words.js";
import { liveFollowButton } from "../following/button.js";
import { watchPlayer } from "../following/playing.js";
import { spectate } from "../gallery/spectate.js";
import { h } from "../lib/dom.js";
import { verdict } from "../lib/format.js";
import { every, later, restartable } from "../lib/signals.js";
import { get } from "../net/api.js";
import { followGame } from "../net/feeds.js";
import { Refusal } from "../net/refusal.js";
import { isDuel } from "../race/words.js";
import { showRivals } from "../table/rivals.js";
import { Table, WATCHING_ROWS } from "../table/table.js";
import { errorText } from "../ui/controls.js";

/** @import { Stage } from "../channel/cards.js" */

const TICK_MS = 250;
const RETRY_MS = 10_000;
const RIVALS_SHOWN = 7;

/** @param {Stage} stage @param {Game} game @param {Race | null} race */
function openTable({ root, player, overlay, signal }, game, race) {
  const table = new Table(root, game, "watch", signal);
  table.share = () => shareChannel(player);
  const show = spectate(table, !overlay && liveFollowButton(player, "tool", signal));
  table.followRace(WATCHING_ROWS);
  if (race && !isDuel(race)) {
    table.side.classList.add("rivals");
    table.firstView().then(() => showRivals(table, RIVALS_SHOWN));
  }
  return { table, show };
}

/** @param {Stage} stage @param {string} id @param {Race | null} race @param {Tuner} tuner @param {(error: unknown) => void} failed */
function showTable(stage, id, race, tuner, failed) {
  /** @type {ReturnType<typeof openTable> | undefined} */
  let opened;
  /** @param {Game} game @param {GameEvent} [event] */
  function changed(game, event) {
    opened ??= openTable(stage, game, race);
    opened.show(game, event);
    // A finish is shown card by card, some seconds after the server has moved on.
    if (game.finishable) tuner.hold(Date.now());
    if (!game.outcome) return;
    tuner.end(Date.now());
    opened.table.notice(verdict(game), h("p", "", moveCount(game.moves)));
  }
  followGame(
    id,
    { changed, crowd: (crowd) => opened?.table.seeCrowd(crowd), failed },
    stage.signal,
  );
}

/** Show a game's table, or else its progress. A channel may be left running unattended, so it tries again after any refusal. @param {Stage} stage @param {string} game @param {string | null} race @param {Tuner} tuner */
function showGame(stage, game, race, tuner) {
  const nextAttempt = restartable(stage.signal);
  const afresh = () => ({ ...stage, signal: nextAttempt() });
  /** @param {string} id */
  const sealed = (id) => showSealed(afresh(), id, { ended: () => tuner.end(Date.now()), failed });

  /** @param {unknown} error */
  function failed(error) {
    if (race && error instanceof Refusal && error.code === "sealed") return sealed(race);
    const waiting = afresh();
    showWaiting(waiting, errorText(error));
    later(RETRY_MS, () => begin().catch(failed), waiting.signal);
  }

  async function begin() {
    const attempt = afresh();
    /** @type {RacePage | null} */
    const page = race ? await get(`/races/${race}?limit=0`, attempt.signal) : null;
    // A stream is seen by everybody, so it gets no sealed cards even if this browser may have them.
    if (page && stage.overlay && page.race.boards !== "open") sealed(page.race.id);
    else showTable(attempt, game, page?.race ?? null, tuner, failed);
  }

  begin().catch(failed);
}

/** @param {import("../ui/router.js").Visit} visit */
export function channelPage({ root, id, query, signal, failed }) {
  const overlay = query.has("overlay");
  const { classList } = document.documentElement;
  classList.toggle("overlay", overlay);
  signal.addEventListener("abort", () => classList.remove("overlay"));
  const tuner = new Tuner();
  const nextScene = restartable(signal);
  /** @type {Playing | undefined} */
  let playing;

  function tune(first = false) {
    if (!playing || !(tuner.advance(Date.now()) || first)) return;
    const stage = { root, player: playing.player, overlay, signal: nextScene() };
    if (tuner.shown) showGame(stage, tuner.shown, playing.race, tuner);
    else showWaiting(stage);
  }

  /** @param {Playing} latest */
  function changed(latest) {
    // A new name, such as a ban gives, is shown by starting the scene again.
    const first = latest.player.name !== playing?.player.name;
    playing = latest;
    tuner.name(latest.game, Date.now());
    tune(first);
  }

  watchPlayer(id, { changed, failed }, signal);
  every(TICK_MS, tune, signal);
}

// /tv: the featured game, and then the next.

import { play } from "../deal/start.js";
import { favourite } from "../deal/variants.js";
import { spectate } from "../gallery/spectate.js";
import { h } from "../lib/dom.js";
import { outcomeName } from "../lib/format.js";
import { every, within } from "../lib/signals.js";
import { toast } from "../lib/toasts.js";
import { bestFirst, followGame, followLobby } from "../net/feeds.js";
import { ask, sendAndForget } from "../net/link.js";
import { Table } from "../table/table.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { messagePage } from "../ui/parts.js";
import { setTitle } from "../ui/router.js";

/** How many of the best games are followed, and the most that the lobby lists. */
const CHANNELS = 16;
const ALL_CHANNELS = 50;
const AFTER_THE_END_MS = 4000;
const IDLE_MS = 30_000;

/**
 * @typedef {object} Channel
 * @property {string} id
 * @property {boolean} chosen by the viewer, with Next
 * @property {AbortController} lifetime
 * @property {number} heardAt
 * @property {Table} [table]
 */

/** @param {import("../ui/router.js").Visit} visit */
export function tvPage({ root, signal, failed }) {
  /** @type {Lobby | null} */
  let lobby = null;
  /** The lobby may go on listing a game for a moment after it ends. @type {Set<string>} */
  const done = new Set();
  /** @type {Channel | null} */
  let tuned = null;

  const live = (/** @type {Lobby} */ listing) => bestFirst(listing).filter((id) => !done.has(id));

  function showNobodyPlaying() {
    tuned?.lifetime.abort();
    tuned = null;
    setTitle("TV");
    root.replaceChildren(
      messagePage(
        h("span", "emblem", icon("eye")),
        h("h1", "", "Nobody is playing just now"),
        h("p", "", "The next public game appears here by itself."),
        button("Play a game", () => play(favourite(), signal), { kind: "primary" }),
      ),
    );
  }

  /** Go to the next game in order of id. The lobby's own order changes whenever a spectator comes or goes. */
  async function skip() {
    const ids = live(await ask("lobby.watch", { top: ALL_CHANNELS }, signal)).sort();
    sendAndForget("lobby.watch", { top: CHANNELS });
    const next = ids.find((id) => id > (tuned?.id ?? "")) ?? ids[0];
    if (next && next !== tuned?.id) tune(next, true);
    else toast("No other game is live.");
  }

  /** @param {string} id */
  function tune(id, chosen = false) {
    tuned?.lifetime.abort();
    /** @type {Channel} */
    const channel = { id, chosen, lifetime: within(signal), heardAt: Date.now() };
    tuned = channel;
    /** @type {ReturnType<typeof spectate>} */
    let show;
    followGame(
      id,
      {
        changed(game, event) {
          if (!channel.table) {
            const next = button("Next", skip, { icon: "forward", kind: "tool" });
            channel.table = new Table(root, game, "watch", channel.lifetime.signal);
            show = spectate(channel.table, next);
            if (chosen) next.focus();
          }
          show(game, event);
          channel.heardAt = Date.now();
          if (!game.outcome) return;
          done.add(id);
          channel.table.notice(outcomeName(game.outcome), h("p", "", "On to the next game…"));
        },
        crowd: (crowd) => channel.table?.seeCrowd(crowd),
        failed() {
          done.add(id);
          channel.heardAt = 0;
        },
      },
      channel.lifetime.signal,
    );
  }

  /** A game in full swing is left only if it is a bot's, for a person's. @param {Channel} channel @param {ListedGame} [best] */
  function isWorthStaying({ id, chosen, heardAt, table }, best) {
    const still = Date.now() - heardAt;
    if (done.has(id)) return still < AFTER_THE_END_MS;
    if (table?.playerAway) return false;
    if (best?.id === id) return true;
    const outranked = !chosen && table?.game.player.bot && best?.player.bot === false;
    return still < IDLE_MS && !outranked;
  }

  function choose() {
    if (!lobby) return;
    const ids = live(lobby);
    const best = lobby.games.find(({ id }) => id === ids[0]);
    if (tuned && isWorthStaying(tuned, best)) return;
    const next = ids.find((id) => id !== tuned?.id);
    if (next) tune(next);
    else if (tuned || !root.firstChild) showNobodyPlaying();
  }

  followLobby(
    CHANNELS,
    {
      changed(latest) {
        lobby = latest;
        choose();
      },
      failed,
    },
    signal,
  );
  every(500, choose, signal);
}

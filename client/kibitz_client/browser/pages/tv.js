// /tv: the best of what is on, and then the next: a close race, a game, or a race's replay.

import { play } from "../deal/start.js";
import { favourite } from "../deal/variants.js";
import { spectate } from "../gallery/spectate.js";
import { h } from "../lib/dom.js";
import { outcomeName } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { every, within } from "../lib/signals.js";
import { toast } from "../lib/toasts.js";
import { get } from "../net/api.js";
import { followGame, followLobby } from "../net/feeds.js";
import { ask, sendAndForget } from "../net/link.js";
import { Refusal } from "../net/refusal.js";
import { isWorthStaying, keyOf, programmes, yieldsToReplays } from "../show/programmes.js";
import { showRivals } from "../table/rivals.js";
import { Table, WATCHING_ROWS } from "../table/table.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { messagePage } from "../ui/parts.js";
import { setTitle, styled } from "../ui/router.js";

/** @import { Programme, Viewing } from "../show/programmes.js" */
/** @typedef {Omit<Viewing, "away"> & {lifetime: AbortController, table?: Table}} Channel */

/** How many of the best games are followed, and the most that the lobby lists. */
const CHANNELS = 16;
const ALL_CHANNELS = 50;
const RIVALS_SHOWN = 7;
const REPLAYS_FRESH_MS = 20_000;
/** A longer race is replayed faster. */
const REPLAY_MS = 180_000;
const DONE_KEPT = 200;

/** @param {import("../ui/router.js").Visit} visit */
export function tvPage({ root, signal, failed }) {
  /** @type {Lobby | null} */
  let lobby = null;
  /** @type {string[]} */
  let replays = [];
  /** When they were fetched, or null while they are on their way. @type {number | null} */
  let replaysAt = 0;
  /** What has been shown to its end. The lobby may go on listing that for a moment. @type {Set<string>} */
  const done = new Set();
  /** The races whose replays have been shown. @type {Set<string>} */
  const replayed = new Set();
  /** @type {Channel | null} */
  let tuned = null;

  const offers = (/** @type {Lobby} */ listing) =>
    programmes(listing, replays, new Set([...done, ...replayed]));

  /** @param {Set<string>} keys @param {string} key */
  function remember(keys, key) {
    keys.add(key);
    if (keys.size > DONE_KEPT) keys.delete([...keys][0]);
  }

  /** @param {Channel} channel */
  function end(channel) {
    const { kind, id } = channel.programme;
    channel.endedAt ??= Date.now();
    if (kind !== "replay") remember(done, keyOf({ kind, id }));
    if (kind !== "game") remember(replayed, keyOf({ kind: "replay", id }));
  }

  /** Leave at once something that can't be shown, and don't come back to it. @param {Channel} channel */
  function giveUp(channel) {
    remember(done, keyOf(channel.programme));
    channel.endedAt = 0;
  }

  function showNobodyPlaying() {
    tuned?.lifetime.abort();
    tuned = null;
    setTitle(t("TV"));
    root.replaceChildren(
      messagePage(
        h("span", "emblem", icon("eye")),
        h("h1", "", t("Nobody is playing just now")),
        h("p", "", t("The next public game appears here by itself.")),
        button(t("Play a game"), () => play(favourite(), signal), { kind: "primary" }),
      ),
    );
  }

  /** Go to the next in order of key. The lobby's own order changes whenever a spectator comes or goes. */
  async function skip() {
    const all = offers(await ask("lobby.watch", { top: ALL_CHANNELS }, signal));
    sendAndForget("lobby.watch", { top: CHANNELS });
    const current = tuned ? keyOf(tuned.programme) : "";
    all.sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
    const next = all.find((one) => keyOf(one) > current) ?? all[0];
    if (next && keyOf(next) !== current) tune(next, true);
    else toast(t("No other game is live."));
  }

  /** @param {Programme} programme */
  function tune(programme, chosen = false) {
    tuned?.lifetime.abort();
    tuned = { programme, chosen, lifetime: within(signal), heardAt: Date.now(), endedAt: null };
    const next = button(tContext("on TV, another game or race", "Next"), skip, {
      icon: "forward",
      kind: "tool",
    });
    if (programme.kind === "game") showGame(tuned, next);
    else showRace(tuned, next).catch(failed);
  }

  /** @param {Channel} channel @param {HTMLElement} next */
  function showGame(channel, next) {
    /** @type {ReturnType<typeof spectate>} */
    let show;
    followGame(
      channel.programme.id,
      {
        changed(game, event) {
          if (!channel.table) {
            channel.table = new Table(root, game, "watch", channel.lifetime.signal);
            show = spectate(channel.table, next);
            if (game.race) showItsRace(channel.table);
            if (channel.chosen) next.focus();
          }
          show(game, event);
          channel.heardAt = Date.now();
          if (!game.outcome) return;
          end(channel);
          channel.table.notice(outcomeName(game.outcome), h("p", "", t("On to the next game…")));
        },
        crowd: (crowd) => channel.table?.seeCrowd(crowd),
        failed: () => giveUp(channel),
      },
      channel.lifetime.signal,
    );
  }

  /** @param {Table} table */
  function showItsRace(table) {
    table.side.classList.add("rivals");
    table.followRace(WATCHING_ROWS);
    showRivals(table, RIVALS_SHOWN);
  }

  /** @param {Channel} channel @param {HTMLElement} next */
  async function showRace(channel, next) {
    const { programme, chosen, lifetime } = channel;
    const show = await styled("show-lanes", styled("show", import("../show/show.js")));
    show.showRace(
      root,
      programme.id,
      {
        tool: next,
        opened({ transport }, live) {
          if (!live) transport.playWithin(REPLAY_MS);
          if (chosen) next.focus();
        },
        played: () => (channel.heardAt = Date.now()),
        finished(atEnd) {
          if (atEnd) end(channel);
          else channel.endedAt = null;
        },
        withheld: () => giveUp(channel),
        failed: (error) => (error instanceof Refusal ? giveUp(channel) : failed(error)),
      },
      lifetime.signal,
    );
  }

  async function fetchReplays() {
    replaysAt = null;
    /** @type {Replays} */
    const { races } = await get("/replays", signal).catch(() => ({ races: [] }));
    replays = races.map(({ id }) => id);
    replaysAt = Date.now();
    choose();
  }

  function choose() {
    if (!lobby) return;
    let offered = offers(lobby);
    if (yieldsToReplays(offered[0])) {
      if (replaysAt !== null && Date.now() - replaysAt > REPLAYS_FRESH_MS) fetchReplays();
      if (replaysAt === null) return;
    }
    const viewing = tuned && { ...tuned, away: Boolean(tuned.table?.playerAway) };
    if (viewing && isWorthStaying(viewing, offered, lobby, Date.now())) return;
    const current = tuned && tuned.endedAt === null ? keyOf(tuned.programme) : "";
    const other = (/** @type {Programme} */ one) => keyOf(one) !== current;
    // The replays come round again after a game, or when there is nothing else.
    if (!offered.some(other) || (tuned?.programme.kind === "game" && tuned.endedAt)) {
      replayed.clear();
      offered = offers(lobby);
    }
    const next = offered.find(other);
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

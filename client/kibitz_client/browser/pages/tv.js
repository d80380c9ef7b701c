// /tv: the featured game, and then the next.

import { h } from "../lib/dom.js";
import { outcomeName } from "../lib/format.js";
import { every, within } from "../lib/signals.js";
import { bestFirst, followGame, followLobby } from "../net/feeds.js";
import { Stage } from "../table/stage.js";
import { watchAt } from "../table/watching.js";
import { button } from "../ui/controls.js";
import { favourite } from "../ui/games.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/notices.js";
import { entitle } from "../ui/router.js";
import { play } from "../ui/start.js";

/** How many of the best games Next goes round. */
const CHANNELS = 16;
const AFTER_THE_END_MS = 4000;
const IDLE_MS = 30_000;

/** @param {import("../ui/router.js").Visit} visit */
export function tvPage({ root, signal, failed }) {
  /** @type {Lobby} */
  let lobby = { games: [], races: [], featured: null };
  /** The lobby may go on listing a game for a moment after it ends. @type {Set<string>} */
  const done = new Set();
  /** @type {{id: string, lifetime: AbortController, leaveAt: number} | null} */
  let tuned = null;

  const candidates = () => bestFirst(lobby).filter((id) => !done.has(id));

  function offAir() {
    tuned?.lifetime.abort();
    tuned = null;
    entitle("TV");
    root.replaceChildren(
      h(
        "div",
        "page narrow",
        h(
          "section",
          "panel centred",
          h("span", "emblem", icon("eye")),
          h("h1", "", "Nobody is playing just now"),
          h("p", "", "The next public game appears here by itself."),
          button("Play a game", () => play(favourite(), signal), { kind: "primary" }),
        ),
      ),
    );
  }

  function skip() {
    const ids = candidates();
    const next = ids[(ids.indexOf(tuned?.id ?? "") + 1) % ids.length];
    if (next && next !== tuned?.id) tune(next);
    else toast("No other game is live.");
  }

  /** @param {string} id */
  function tune(id) {
    tuned?.lifetime.abort();
    const channel = { id, lifetime: within(signal), leaveAt: Date.now() + IDLE_MS };
    tuned = channel;
    /** @type {Stage | undefined} */
    let stage;
    /** @type {ReturnType<typeof watchAt> | undefined} */
    let show;
    followGame(
      id,
      {
        changed(game, event) {
          stage ??= new Stage(root, game, "watch", channel.lifetime.signal);
          show ??= watchAt(stage, button("Next", skip, { icon: "forward", kind: "tool" }));
          show(game, event);
          channel.leaveAt = Date.now() + (game.outcome ? AFTER_THE_END_MS : IDLE_MS);
          if (!game.outcome) return;
          done.add(id);
          stage.notice(outcomeName(game.outcome), h("p", "", "On to the next game…"));
        },
        crowd(watchers) {
          if (stage) stage.watchers = watchers;
        },
        failed() {
          done.add(id);
          channel.leaveAt = 0;
        },
      },
      channel.lifetime.signal,
    );
  }

  function review() {
    if (tuned && Date.now() < tuned.leaveAt) return;
    const next = candidates().find((id) => id !== tuned?.id);
    if (next) tune(next);
    else if (tuned ? done.has(tuned.id) : !root.firstChild) offAir();
  }

  let listed = false;
  followLobby(
    CHANNELS,
    {
      changed(latest) {
        lobby = latest;
        listed = true;
        review();
      },
      failed,
    },
    signal,
  );
  every(500, () => listed && review(), signal);
}

// The full-screen table: a board, the figures above it and room for tools, rivals and notices.

import { Board } from "../board/board.js";
import { celebrate } from "../board/celebrate.js";
import { eventName } from "../game/notation.js";
import { h, render } from "../lib/dom.js";
import { clock } from "../lib/format.js";
import { every, Topic } from "../lib/signals.js";
import { variantOf } from "../net/api.js";
import { now } from "../net/link.js";
import { followRace } from "../net/races.js";
import { isMe } from "../net/session.js";
import { followTournament } from "../net/tournaments.js";
import { raceName, standingOf } from "../race/words.js";
import { icon } from "../ui/icons.js";
import { playerLink } from "../ui/names.js";
import { announce } from "../ui/notices.js";
import { figures } from "../ui/parts.js";
import { entitle } from "../ui/router.js";
import { Prompt } from "./prompt.js";

/** @import { Child } from "../lib/dom.js" */

const LAST_MINUTE_MS = 60_000;
/** Standings to ask for with somebody else's game, so that its own is usually among them. */
export const WATCHING_ROWS = 16;

export class Stage {
  prompt = new Prompt();
  tools = h("div", { class: "tools", role: "group", "aria-label": "Actions" });
  side = h("aside", { class: "side", "aria-label": "Race" });
  /** Buttons for what has only now become possible. */
  offers = h("div", "buttons");
  watchers = 0;
  /** In a replay, the time to show instead of the running clock. @type {number | null} */
  stoppedAt = null;
  /** The game's race, once it is followed. @type {RaceView | null} */
  view = null;
  /** `view` has changed. @type {Topic<RaceView>} */
  raced = new Topic();
  #mode;
  #title = h("div", "title");
  #figures = h("div", "readout");
  #notice = h("div", "notice-place");

  /** @param {HTMLElement} root @param {Game} game @param {"play" | "watch" | "replay"} mode @param {AbortSignal} signal */
  constructor(root, game, mode, signal) {
    this.game = game;
    this.signal = signal;
    this.variant = variantOf(game.variant);
    this.board = new Board(this.variant.layout, "real", signal);
    this.#mode = mode;
    this.#drawTitle();
    root.replaceChildren(
      h(
        "div",
        `stage felt ${mode}`,
        h("div", "bar", this.#title, this.#figures),
        this.tools,
        this.side,
        h("div", "baize", this.board.element, this.#notice),
        h("div", "advice", this.prompt.element, this.offers),
      ),
    );

    every(250, () => this.drawFigures(), signal);
  }

  /** Keep `view`, if the game is in a race. @param {number} top */
  followRace(top) {
    const changed = (/** @type {RaceView} */ view) => {
      const { tournament } = view.race;
      if (tournament && !this.view)
        followTournament(
          tournament,
          0,
          { changed: () => this.#drawTitle(), failed() {} },
          this.signal,
        );
      this.view = view;
      this.#drawTitle();
      this.raced.emit(view);
    };
    if (this.game.race) followRace(this.game.race, top, { changed, failed() {} }, this.signal);
  }

  #drawTitle() {
    const { game, view } = this;
    const mode = this.#mode;
    const name = view?.race.tournament
      ? raceName(view.race)
      : (view?.race.title ?? this.variant.name);
    const badge = mode !== "play" && h("span", `tag ${mode}`, mode === "watch" ? "Live" : "Replay");
    const player = playerLink(game.player, view && standingOf(view, game.id), view?.race.standings);
    entitle(isMe(game.player) ? name : `${game.player.name} plays ${name}`);
    render(this.#title, h("h1", { dir: "auto" }, name), h("div", "", badge, player));
  }

  /** Time played, on the server's clock. */
  get elapsed() {
    const { elapsed_ms, started_at, deadline } = this.game;
    return this.stoppedAt ?? elapsed_ms ?? Math.min(now(), deadline ?? Infinity) - started_at;
  }

  /** Take in a new position; whoever calls this draws the cards. @param {Game} game @param {GameEvent} [event] */
  update(game, event) {
    if (event) announce(eventName(event, this.game.piles, this.variant.layout));
    this.game = game;
    this.drawFigures();
    if (event?.outcome === "won") celebrate(this.board);
  }

  /** @param {Game} game @param {GameEvent} [event] */
  show(game, event) {
    this.board.show(game.piles, game.locked);
    this.update(game, event);
  }

  drawFigures() {
    const { moves, score, deadline, outcome, started_at } = this.game;
    const live = this.stoppedAt === null;
    const left = deadline && live && !outcome ? deadline - started_at - this.elapsed : null;
    render(
      this.#figures,
      figures({
        Time: clock(this.elapsed),
        ...(left === null
          ? { Score: score }
          : { Left: h("span", left < LAST_MINUTE_MS ? "urgent" : "", clock(left + 999)) }),
        Moves: moves,
      }),
      live &&
        h(
          "span",
          { class: "crowd", title: "Watching" },
          icon("eye"),
          this.watchers,
          h("span", "unseen", " watching"),
        ),
    );
  }

  /** Show a notice over the table, or with no title take it away. @param {string} [title] @param {Child[]} content */
  notice(title, ...content) {
    const kind = this.game.outcome ? "notice final" : "notice";
    render(
      this.#notice,
      title && h("section", { class: kind, "aria-label": title }, h("h2", "", title), content),
    );
  }
}

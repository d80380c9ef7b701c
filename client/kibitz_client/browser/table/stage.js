// The full-screen table: a board, the figures above it and room for tools, rivals and notices.

import { Board } from "../board/board.js";
import { celebrate } from "../board/celebrate.js";
import { eventName } from "../game/notation.js";
import { h, render } from "../lib/dom.js";
import { clock } from "../lib/format.js";
import { every } from "../lib/signals.js";
import { variantOf } from "../net/api.js";
import { now } from "../net/link.js";
import { isMe } from "../net/session.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";
import { figures, playerLink } from "../ui/parts.js";
import { entitle } from "../ui/router.js";
import { Prompt } from "./prompt.js";

/** @import { Child } from "../lib/dom.js" */

const LAST_MINUTE_MS = 60_000;

export class Stage {
  prompt = new Prompt();
  tools = h("div", { class: "tools", role: "group", "aria-label": "Actions" });
  side = h("aside", { class: "side", "aria-label": "Race" });
  /** Buttons for what has only now become possible. */
  offers = h("div", "buttons");
  watchers = 0;
  /** In a replay, the time to show instead of the running clock. @type {number | null} */
  stoppedAt = null;
  #figures = h("div", "readout");
  #notice = h("div", "notice-place");

  /** @param {HTMLElement} root @param {Game} game @param {"play" | "watch" | "replay"} mode @param {AbortSignal} signal */
  constructor(root, game, mode, signal) {
    this.game = game;
    this.signal = signal;
    this.variant = variantOf(game.variant);
    this.board = new Board(this.variant.layout, "real", signal);
    const { name } = this.variant;
    entitle(isMe(game.player) ? name : `${game.player.name} plays ${name}`);
    const badge = mode !== "play" && h("span", `tag ${mode}`, mode === "watch" ? "Live" : "Replay");
    root.replaceChildren(
      h(
        "div",
        `stage felt ${mode}`,
        h(
          "div",
          "bar",
          h("div", "title", h("h1", "", name), h("div", "", badge, playerLink(game.player))),
          this.#figures,
        ),
        this.tools,
        this.side,
        h("div", "baize", this.board.element, this.#notice),
        h("div", "advice", this.prompt.element, this.offers),
      ),
    );

    every(250, () => this.drawFigures(), signal);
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

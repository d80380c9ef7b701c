// Tells a screen reader of each change to the table, once, and reads the table out when asked.
// The prompt says its own words, and a notice is heard because it takes the focus.

import { differenceWords, legalWords, moveWords, undoWords } from "../game/narration.js";
import { byId, h } from "../lib/dom.js";
import { clock, outcomeName } from "../lib/format.js";
import { t, tPlural } from "../lib/language.js";
import { announce } from "../lib/toasts.js";
import { state } from "../net/link.js";
import { button } from "../ui/controls.js";

/** @import { Board } from "../board/board.js" */
/** @import { Shown } from "../game/narration.js" */
/** @import { Seat } from "../seat/seat.js" */
/** @import { Hand } from "./hand.js" */
/** What it needs of the table that fetches it. @typedef {{game: Game, variant: Variant, mode: string, board: Board, offers: HTMLElement, focus(): void}} Table */

/** A button for those who have no keys. It is out of sight until it has the focus. @param {string} label @param {() => void} run */
function unseenButton(label, run) {
  const place = h("span", "unseen", button(label, run, { kind: "small ghostly" }));
  place.addEventListener("focusin", () => place.classList.remove("unseen"));
  place.addEventListener("focusout", () => place.classList.add("unseen"));
  return place;
}

export class Narrator {
  /** The table as the listener knows it. @type {Shown} */
  #told;
  /** Whether that includes moves which the server has yet to answer. */
  #guessed = false;
  /** The time of a finish, which all its moves share. */
  #finishedAt = 0;
  #lastAt = 0;
  /** How many of the player's actions were last seen waiting. */
  #waiting = 0;
  /** @type {Seat | null} */
  #seat = null;
  #buttons = h("div", { style: "display:contents" });
  #table;

  /** @param {Table} table @param {Game} first the game as the table first showed it */
  constructor(table, first) {
    this.#table = table;
    this.#told = first;
    this.#buttons.append(
      unseenButton(t("Read the table"), () => this.readTable()),
      unseenButton(t("List the legal moves"), () => this.listMoves()),
    );
    table.offers.after(this.#buttons);
    if (table.mode !== "play" || first.seq > 1) return;
    announce(
      first.race ? t("The cards are dealt, and your clock is running.") : t("The cards are dealt."),
    );
    // Whoever came by keyboard needn't spend their first seconds on finding the cards.
    if (byId("page").matches(":focus-visible")) table.focus();
  }

  /** Speak for the player's own table. @param {Seat} seat @param {Hand} hand */
  join(seat, hand) {
    this.#seat = seat;
    this.#buttons.append(unseenButton(t("Hold fewer cards"), () => hand.holdFewer()));
  }

  /** Offline, a move is said as it is shown. When all are answered, only what turned out otherwise is left to say. @param {Seat} seat */
  foresee({ game, piles, ahead, settled }) {
    const added = ahead.length === this.#waiting + 1;
    this.#waiting = ahead.length;
    if (settled ? !this.#guessed : state.value === "online") return;
    const { layout } = this.#table.variant;
    const [before, after] = [this.#told, { ...game, piles }];
    const { type, move, undoes } = ahead.at(-1) ?? {};
    [this.#told, this.#guessed] = [after, !settled];
    if (added && move) return announce(moveWords(move, before, after, layout));
    if (added && undoes) return announce(undoWords(undoes, before, after, layout));
    if (added && type === "undo") announce(t("Move taken back."));
    announce(differenceWords(before, after, layout));
  }

  /** @param {Game} before @param {Game} game @param {GameEvent | undefined} event @param {boolean} finishing whether the player has asked to finish */
  see(before, game, event, finishing) {
    const { mode, variant } = this.#table;
    // A spectator can tell a finish only by its moves having one time.
    const rushed = finishing || (mode === "watch" && event?.at === this.#lastAt);
    this.#lastAt = event?.at ?? 0;
    if (!this.#guessed) {
      const told = this.#told;
      this.#told = game;
      if (event?.move) announce(this.#moved(before, game, event, event.move, rushed));
      // A jump in a replay is asked for, and its slider says where it led.
      else if (mode === "play" || mode === "watch")
        announce(differenceWords(told, game, variant.layout));
    }
    if (!game.outcome || before.outcome) return;
    if (mode === "play")
      announce(
        tPlural(
          {
            one: "Game over, after {n} move in {time}.",
            other: "Game over, after {n} moves in {time}.",
          },
          game.moves,
          { time: clock(game.elapsed_ms ?? 0) },
        ),
      );
    else if (event) announce(t("Game over: {outcome}.", { outcome: outcomeName(game.outcome) }));
  }

  /** @param {Game} before @param {Game} game @param {GameEvent} event @param {string} move @param {boolean} rushed */
  #moved(before, game, { kind, at }, move, rushed) {
    const { mode, variant } = this.#table;
    if (at === this.#finishedAt) return "";
    if (rushed && kind === "moved" && before.finishable) {
      this.#finishedAt = at;
      return tPlural(
        { one: "The last card goes home.", other: "The last {n} cards go home." },
        variant.cards - before.home,
      );
    }
    const words = (kind === "undone" ? undoWords : moveWords)(move, before, game, variant.layout);
    // A player has a notice at a dead end, and a spectator has the commentary.
    if (mode === "play" && game.finishable && !before.finishable)
      return `${words} ${t("The game is as good as won, and Finish plays the rest.")}`;
    const stuck = mode !== "play" && mode !== "watch" && game.stuck;
    return stuck ? `${words} ${t("No moves remain.")}` : words;
  }

  readTable() {
    const { board } = this.#table;
    const summaries = Object.keys(board.piles).map((id) => `${board.summaries[id]}.`);
    announce(summaries.join(" "));
  }

  readPile() {
    const { piles, summaries } = this.#table.board;
    const id = Object.keys(piles).find((one) => piles[one] === document.activeElement);
    announce(id ? `${summaries[id]}.` : t("Go to a pile first, with the arrows."));
  }

  listMoves() {
    const [seat, { game, variant }] = [this.#seat, this.#table];
    if (!seat || seat.settled) announce(legalWords(game, variant));
    else if (state.value !== "online") announce(t("Listing the moves needs the connection."));
    else seat.whenSettled((settled) => void announce(legalWords(settled, variant)));
  }
}

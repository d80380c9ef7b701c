// A spectator's seat. The hand that a player uses works on it, but a move played here is a call.

import { placeOf } from "../game/choices.js";
import { readMove } from "../game/notation.js";
import { t } from "../lib/language.js";
import { Topic } from "../lib/signals.js";
import { askAsPlayer } from "../net/session.js";

/** How many calls were right. It isn't reset between games, so on TV it keeps counting. */
export const tally = { right: 0, made: 0 };

/** Whether a call matches the move played. One empty column, or cell, is as good as another. @param {string} called @param {string} played @param {Piles} piles @param {Layout} layout */
export function alike(called, played, piles, layout) {
  const [a, b] = [readMove(called), readMove(played)];
  if (!a || !b || a.to === b.to) return called === played;
  const empty = !piles[a.to].length && !piles[b.to].length;
  const sameRole = placeOf(layout, a.to).role === placeOf(layout, b.to).role;
  return a.from === b.from && a.size === b.size && empty && sameRole;
}

export class Caller {
  settled = true;
  /** The move called at the game's latest event. @type {string | null} */
  call = null;
  /** @type {Topic<void>} */
  changed = new Topic();
  /** Words for the caller. @type {Topic<string>} */
  told = new Topic();
  #layout;
  #signal;

  /** @param {Game} game @param {Layout} layout @param {AbortSignal} signal */
  constructor(game, layout, signal) {
    /** The game with no `forced` moves, since those bind the player and not the caller. @type {Game} */
    this.game = { ...game, forced: [] };
    this.#layout = layout;
    this.#signal = signal;
  }

  get piles() {
    return this.game.piles;
  }

  /** @param {Game} game @param {GameEvent} [event] */
  update(game, event) {
    if (this.call && event?.kind === "moved") {
      const right = alike(this.call, event.move ?? "", this.game.piles, this.#layout);
      tally.made += 1;
      tally.right += Number(right);
      if (right) this.told.emit(t("You called it!"));
    }
    if (game.seq !== this.game.seq) this.call = null;
    this.game = { ...game, forced: [] };
    // A game arrives whole after a lost link, and a server that restarted has lost its calls.
    if (this.call && !event) this.#send(this.call);
    this.changed.emit();
  }

  /** An illegal move is sent too, to hear why not. @param {string} move */
  play(move) {
    const { legal, outcome } = this.game;
    if (outcome || move === this.call) return;
    if (legal.includes(move)) this.call = move;
    this.changed.emit();
    this.#send(move);
  }

  /** @param {string} move */
  #send(move) {
    const { id, seq } = this.game;
    askAsPlayer("gallery.call", { game: id, seq, move }, this.#signal).catch(
      ({ code, message }) => {
        // A call that reached the server after the move was still made before seeing it, so it is
        // kept.
        if (code === "stale" || code === "game_over" || seq !== this.game.seq) return;
        if (this.call === move) this.call = null;
        this.told.emit(message);
        this.changed.emit();
      },
    );
  }

  /** @param {((game: Game) => string | null | undefined) | undefined} decide */
  whenSettled(decide) {
    const move = decide?.(this.game);
    if (move) this.play(move);
    else this.changed.emit();
  }
}

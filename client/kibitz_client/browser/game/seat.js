// The player's side of a game. Actions show at once and are sent ahead without waiting; the
// server's events then confirm or correct them.

import { later, Topic } from "../lib/signals.js";
import { nextId, send, state } from "../net/link.js";
import { guess } from "./guess.js";

/** @import { Refusal } from "../net/link.js" */

/**
 * @typedef {object} Action
 * @property {"move" | "undo" | "finish"} type
 * @property {string} [move]
 * @property {(game: Game) => string | null | undefined} [decide] finds the move once `legal` is known
 * @property {number} [seq] the event it follows, fixed when first sent so that a resend is a retry
 * @property {number} [id] of the request that is out for it
 */

export class Seat {
  /** @type {Topic<void>} */
  changed = new Topic();
  /** The server's reason for not playing a move. @type {Topic<string>} */
  refused = new Topic();
  /** @type {Action[]} */
  #queue = [];
  /** The piles that each undo would bring back, as far as this page has seen. @type {Piles[]} */
  #history = [];
  #resting = false;
  #layout;
  #signal;

  /** @param {Game} game @param {Layout} layout @param {AbortSignal} signal */
  constructor(game, layout, signal) {
    /** The game as the server last told it. */
    this.game = game;
    this.#layout = layout;
    this.#signal = signal;
    state.listen(() => this.#advance(), signal);
  }

  /** Actions that `game` doesn't reflect yet. An event comes before its `ok`. */
  get #ahead() {
    return this.#queue.filter(({ seq }) => seq === undefined || seq >= this.game.seq);
  }

  /** Whether `game.legal` is true of what the player sees. */
  get settled() {
    return !this.#ahead.length;
  }

  /** The piles to show. */
  get piles() {
    const stack = [...this.#history, this.game.piles];
    for (const { type, move } of this.#ahead) {
      if (move) stack.push(guess(stack[stack.length - 1], move, this.#layout));
      else if (type === "undo" && stack.length > 1) stack.pop();
    }
    return stack[stack.length - 1];
  }

  /** @param {Game} game @param {GameEvent} [event] */
  update(game, event) {
    if (event?.kind === "moved") this.#history.push(this.game.piles);
    else if (event?.kind === "undone") this.#history.pop();
    else if (game.seq !== this.game.seq) this.#history = [];
    this.game = game;
    if (game.outcome) this.#queue = [];
    this.#advance();
  }

  /** @param {string} move */
  play(move) {
    const { id, seq, legal, outcome } = this.game;
    if (!this.settled || legal.includes(move)) this.#add({ type: "move", move });
    // It is sent only to hear why not, since the rules are the server's.
    else if (!outcome)
      send("move", { game: id, seq, move }).catch((refusal) => this.#explain(refusal));
  }

  /** Play whatever `decide` gives, if anything, once earlier actions are answered. @param {Action["decide"]} decide */
  whenSettled(decide) {
    this.#add({ type: "move", decide });
  }

  undo() {
    this.#add({ type: "undo" });
  }

  finish() {
    this.#add({ type: "finish" });
  }

  /** @param {Action} action */
  #add(action) {
    if (this.game.outcome) return;
    this.#queue.push(action);
    this.#advance();
  }

  #advance() {
    if (this.#signal.aborted) return;
    for (const action of [...this.#queue]) {
      if (action.decide) {
        if (this.#ahead[0] !== action) break;
        action.move = action.decide(this.game) ?? undefined;
        action.decide = undefined;
        if (!action.move) {
          this.#queue.splice(this.#queue.indexOf(action), 1);
          continue;
        }
      }
      const previous = this.#queue[this.#queue.indexOf(action) - 1];
      action.seq ??= Math.max(this.game.seq, (previous?.seq ?? 0) + 1);
      if (!action.id && !this.#resting && state.value === "online") this.#send(action, previous);
    }
    this.changed.emit();
  }

  /** @param {Action} action @param {Action} [previous] */
  async #send(action, previous) {
    const id = nextId();
    action.id = id;
    const { type, seq, move } = action;
    /** @type {Refusal | null} */
    const refusal = await send(
      type,
      { game: this.game.id, seq, move, after: previous?.id },
      id,
    ).then(
      () => null,
      (error) => error,
    );
    const index = this.#queue.indexOf(action);
    if (index < 0 || action.id !== id) return;
    if (!refusal) this.#queue.splice(index, 1);
    else if (refusal.passing) this.#rest(refusal.retryMs);
    else {
      this.#queue.splice(index); // What came after it was played on a table that never was.
      this.#explain(refusal);
    }
    this.#advance();
  }

  /** Send everything again after a pause. @param {number} ms */
  #rest(ms) {
    for (const action of this.#queue) action.id = undefined;
    this.#resting = true;
    later(
      ms,
      () => {
        this.#resting = false;
        this.#advance();
      },
      this.#signal,
    );
  }

  /** @param {Refusal} refusal */
  #explain({ code, message }) {
    if (code === "stale")
      this.refused.emit("The game moved on somewhere else, so that wasn't played.");
    else if (code !== "game_over") this.refused.emit(message);
  }
}

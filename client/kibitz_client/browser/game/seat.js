// The player's side of a game. Actions show at once and are sent ahead without waiting; the
// server's events then confirm or correct them.

import { Topic, Value } from "../lib/signals.js";
import { send, state } from "../net/link.js";
import { doubt, guess } from "./guess.js";
import { SET_BACK } from "./notation.js";
import { outboxOf, whyNotPlayed } from "./outbox.js";

/** @import { Action } from "./outbox.js" */
/** Finds a move once `legal` is known. @typedef {(game: Game) => string | null | undefined} Decide */
/** A position, and whether the move that led from it was played for the player. @typedef {{piles: Piles, unasked?: boolean}} Past */

export class Seat {
  /** @type {Topic<void>} */
  changed = new Topic();
  /** Why the move just tried wasn't played. @type {Topic<string>} */
  refused = new Topic();
  /** What became of moves that had seemed to stand, until the player goes on. */
  news = new Value("");
  /** An action that can't be worked out yet, and those behind it. @type {(Action & {decide?: Decide})[]} */
  #undecided = [];
  /** What each undo would bring back, as far as this page has seen. @type {Past[]} */
  #history = [];
  #outbox;
  #layout;

  /** @param {Game} game @param {Layout} layout @param {AbortSignal} signal */
  constructor(game, layout, signal) {
    /** The game as the server last told it. */
    this.game = game;
    this.#layout = layout;
    const outbox = outboxOf(game.id);
    this.#outbox = outbox;
    this.news.set(outbox.news);
    Object.assign(outbox, { attended: true, news: "" }).resume();
    outbox.changed.listen(() => this.#advance(), signal);
    outbox.refused.listen(({ refusal, lost }) => {
      const words = whyNotPlayed(refusal, lost + this.#undecided.splice(0).length);
      if (refusal.code === "illegal_move" && words === refusal.message) this.refused.emit(words);
      else if (this.game.outcome !== "won") this.#report(words);
    }, signal);
    state.listen((link) => link === "offline" && this.#stopWaiting(), signal);
    addEventListener("pagehide", () => this.#stopWaiting(), { signal });
    signal.addEventListener("abort", () => {
      this.#stopWaiting();
      outbox.attended = false;
    });
  }

  /** Actions that `game` doesn't reflect yet. An event comes before its `ok`. @returns {Action[]} */
  get ahead() {
    const { seq, outcome } = this.game;
    if (outcome) return [];
    return [...this.#outbox.actions.filter((action) => action.seq >= seq), ...this.#undecided];
  }

  /** Whether `game.legal` is true of what the player sees. */
  get settled() {
    return !this.ahead.length;
  }

  /** The piles to show. */
  get piles() {
    return this.#foreseen().piles;
  }

  #foreseen() {
    const history = [...this.#history];
    let { piles } = this.game;
    for (const { type, move, unasked } of this.ahead) {
      if (type === "undo") piles = history.pop()?.piles ?? piles;
      if (!move) continue;
      history.push({ piles, unasked });
      piles = guess(piles, move, this.#layout);
    }
    return { history, piles };
  }

  /** The action of this seat's that an event is the answer to, if any. @param {GameEvent} event */
  cause(event) {
    return this.#outbox.actions.find(
      ({ seq, move }) => seq === event.seq - 1 && move === event.move,
    );
  }

  /** @param {Game} game @param {GameEvent} [event] */
  update(game, event) {
    const { piles, seq } = this.game;
    if (event?.kind === "moved") this.#history.push({ piles, unasked: this.cause(event)?.unasked });
    else if (event?.kind === "undone") this.#history.pop();
    else if (game.seq !== seq) this.#history = [];
    this.game = game;
    if (game.outcome) this.#undecided = [];
    if (game.seq < seq) this.#report(SET_BACK);
    this.#advance();
  }

  /** @param {string} move @param {boolean} [unasked] if it is played for the player */
  play(move, unasked) {
    const { id, seq, legal, outcome } = this.game;
    const impossible = this.settled && !legal.includes(move);
    if (outcome) return;
    if (state.value !== "online") {
      const reason = impossible ? "illegal" : doubt(this.game, this.piles, move, this.#layout);
      if (reason === "unseen")
        return this.refused.emit("That card turns up when the connection is back.");
      if (reason) return this.refused.emit("That move isn't allowed.");
    }
    if (!impossible) return this.#add({ type: "move", move, unasked });
    // It is sent only to hear why not, since the rules are the server's.
    send("move", { game: id, seq, move }).catch((refusal) =>
      this.refused.emit(whyNotPlayed(refusal, 1)),
    );
  }

  /** Play whatever `decide` gives, if anything, once earlier actions are answered. @param {Decide} decide */
  whenSettled(decide) {
    if (this.settled || state.value === "online") this.#add({ type: "move", decide });
    else this.refused.emit("Offline, a tap can't tell where a card goes. Drag it there instead.");
  }

  /** Take back the player's last move, with any that were then played for them. */
  undo() {
    const { history } = this.#foreseen();
    do this.#add({ type: "undo" });
    while (history.pop()?.unasked);
  }

  finish() {
    this.#add({ type: "finish" });
  }

  /** @param {Action & {decide?: Decide}} action */
  #add(action) {
    if (this.game.outcome) return;
    this.news.set("");
    this.#undecided.push(action);
    this.#advance();
  }

  #advance() {
    for (let [next] = this.#undecided; next; [next] = this.#undecided) {
      const { decide, ...action } = next;
      if (decide && this.ahead[0] !== next) break;
      if (decide) action.move = decide(this.game) ?? undefined;
      this.#undecided.shift();
      if (!decide || action.move) this.#outbox.post(action, this.game.seq);
    }
    this.changed.emit();
  }

  /** With no answer to come, keep exactly the actions that the table shows. */
  #stopWaiting() {
    const shown = this.#undecided.filter(({ decide }) => !decide);
    if (shown.length < this.#undecided.length)
      this.#report("The connection went before your last tap could be played.");
    this.#undecided = shown;
    this.#advance();
  }

  /** @param {string} words */
  #report(words) {
    this.news.set(`${this.news.value} ${words}`.trim());
  }
}

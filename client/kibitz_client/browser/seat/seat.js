// The player's side of a game. Actions show at once and are sent without waiting; the server's
// events then confirm or correct them. Offline, only an action that the table can show is taken.

import { alike, carriesSame, foresee } from "../game/foresight.js";
import { guess, guessesAreExact, objectionTo } from "../game/guess.js";
import { SET_BACK } from "../game/notation.js";
import { phrase } from "../game/phrase.js";
import { t, tContext } from "../lib/language.js";
import { Topic, Value } from "../lib/signals.js";
import { send, state } from "../net/link.js";
import { CHANGED, MOST_WAITING, OTHER_CARDS, outboxOf } from "./outbox.js";
import { hearReports, nameOf, whyNotPlayed } from "./unplayed.js";

/** @import { Action, Past, Waiting } from "../game/foresight.js" */
/** Finds a move once `legal` is known. @typedef {(game: Game) => string | null | undefined} Decide */
/** `on` is what the table showed when it was asked for. @typedef {Action & {on: Piles, decide?: Decide}} Asked */

/** News stays at least this long, or a fast player's next move would clear it unread. */
const READING_MS = 3000;

export class Seat {
  /** @type {Topic<void>} */
  changed = new Topic();
  /** Why the move just tried wasn't played. @type {Topic<string>} */
  refused = new Topic();
  /** What became of moves that had seemed to stand, until the player goes on. */
  news = new Value("");
  /** Whether the latest event played an action that was made at this seat. */
  movedHere = false;
  /** An action that can't be worked out yet, and those behind it. @type {Asked[]} */
  #undecided = [];
  /** What each undo would bring back, as far as this page has seen. @type {Past[]} */
  #history = [];
  /** The same for each of `game.redo`. @type {Piles[]} */
  #undone = [];
  /** @type {WeakSet<Waiting>} */
  #madeHere = new WeakSet();
  #reportedAt = 0;
  #outbox;
  #layout;

  /** @param {Game} game @param {Layout} layout @param {AbortSignal} signal */
  constructor(game, layout, signal) {
    /** The game as the server last told it. */
    this.game = game;
    this.#layout = layout;
    state.listen((link) => link === "offline" && this.#stopWaiting(), signal);
    addEventListener("pagehide", () => this.#stopWaiting(), { signal });
    signal.addEventListener("abort", () => this.#stopWaiting());
    hearReports(game.id, (words) => this.#report(words), signal);
    this.#outbox = outboxOf(game.id);
    this.#outbox.changed.listen(() => this.#advance(), signal);
    this.#outbox.attachSeat(
      { abandon: () => this.#abandon(), refuse: (words) => this.refused.emit(words) },
      signal,
    );
  }

  /** Actions that `game` doesn't reflect yet. @returns {Action[]} */
  get ahead() {
    return [...this.#outbox.ahead(this.game), ...this.#undecided];
  }

  /** Whether `game.legal` is true of what the player sees. */
  get settled() {
    return !this.ahead.length;
  }

  /** The piles to show. */
  get piles() {
    return this.#foreseen().piles;
  }

  /** The name of a waiting action that the piles don't show: one that was on its way as the link went. */
  get unshown() {
    return this.#foreseen().unshown?.words;
  }

  get mayRedo() {
    return this.#foreseen().future.length > 0;
  }

  #foreseen(actions = this.ahead) {
    return foresee(this.game, this.#history, actions, this.#layout, this.#undone);
  }

  /** @param {Game} game @param {GameEvent} [event] */
  update(game, event) {
    const { piles, seq } = this.game;
    this.game = game;
    if (game.outcome) this.#undecided = [];
    if (game.seq < seq) this.#report(SET_BACK);
    const played = this.#outbox.see(game, event);
    this.movedHere = Boolean(played && this.#madeHere.has(played));
    if (event?.kind === "moved") {
      this.#history.push({ piles, move: event.move, unasked: played?.unasked });
      this.#undone.shift();
    } else if (event?.kind === "undone") {
      this.#history.pop();
      this.#undone.unshift(piles);
    } else if (game.seq !== seq || !alike(piles, game.piles))
      [this.#history, this.#undone] = [[], []];
    this.#advance();
  }

  /** @param {string} move @param {boolean} [unasked] if it is played for the player */
  play(move, unasked) {
    const { id, seq, legal, outcome } = this.game;
    const impossible = this.settled && !legal.includes(move);
    if (outcome) return;
    if (state.value !== "online") {
      const { piles } = this;
      const reason = impossible ? "illegal" : objectionTo(this.game, piles, move, this.#layout);
      if (reason === "unseen")
        return this.refused.emit(t("That card turns up when the connection is back."));
      if (reason) return this.refused.emit(t("That move isn't allowed."));
      if (guess(piles, move, this.#layout) === piles)
        return this.refused.emit(t("That move needs the connection."));
    }
    if (!impossible) return void this.#add({ type: "move", move, unasked });
    // It is sent only to hear why not, since the rules are the server's.
    const name = phrase(move, this.game.piles, this.#layout);
    send("move", { game: id, seq, move }).catch((refusal) =>
      this.refused.emit(
        refusal.code === CHANGED.code ? whyNotPlayed(refusal, [name]) : refusal.message,
      ),
    );
  }

  /** Play whatever `decide` gives, if anything, once earlier actions are answered. Offline, none will be. @param {Decide} decide */
  whenSettled(decide) {
    if (this.settled || state.value === "online") this.#add({ type: "move", decide });
  }

  /** Take back the player's last move, with any that were then played for them. */
  undo() {
    const { history } = this.#foreseen();
    if (state.value !== "online" && !history.length)
      return this.refused.emit(t("Offline, undo can go no further back."));
    while (this.#add({ type: "undo" }) && history.pop()?.unasked);
  }

  /** It is sent as the move itself, so the server can't redo another than the one shown. */
  redo() {
    const [{ move, piles: back } = {}] = this.#undecided.length ? [] : this.#foreseen().future;
    if (move && back) this.#add({ type: "move", move, back });
    else if (move) this.play(move);
    else if (!this.settled && state.value === "online") this.whenSettled(({ redo }) => redo[0]);
    else
      this.refused.emit(
        this.mayRedo ? t("That move needs the connection.") : t("There is no move to redo."),
      );
  }

  finish() {
    if (state.value !== "online") this.refused.emit(t("Finishing needs the connection."));
    else if (!this.ahead.some(({ type }) => type === "finish")) this.#add({ type: "finish" });
  }

  /** Clear the news as the player goes on, if it has been up long enough to read. */
  clearNews() {
    if (Date.now() - this.#reportedAt > READING_MS) this.news.set("");
  }

  /** Gives whether it was taken. @param {Omit<Asked, "on">} action */
  #add(action) {
    if (this.game.outcome) return false;
    const { piles, unshown } = this.#foreseen();
    const full = this.#outbox.actions.size + this.#undecided.length >= MOST_WAITING;
    if (full || (unshown && state.value !== "online")) {
      const move = unshown?.words ?? "";
      this.refused.emit(
        full
          ? t("Too many moves are waiting, so play goes on when the server answers.")
          : // Translators: {move} is a move's short name, such as "2♠ on 3♦" or "undo".
            t("Still waiting: {move}. Play goes on when the server answers.", { move }),
      );
      return false;
    }
    this.clearNews();
    this.#undecided.push({ ...action, on: piles });
    this.#advance();
    return true;
  }

  #advance() {
    for (let [next] = this.#undecided; next; [next] = this.#undecided) {
      const { decide, on, ...action } = next;
      const waiting = this.#outbox.ahead(this.game);
      if (decide && waiting.length) break;
      // A tap before it, which the table couldn't show, may have taken its cards away.
      if (!carriesSame(action.move, on, this.#foreseen(waiting).piles)) {
        this.#report(whyNotPlayed(OTHER_CARDS, this.#abandon()));
        break;
      }
      if (decide) action.move = decide(this.game) ?? undefined;
      this.#undecided.shift();
      if (!decide || action.move) this.#post(action, waiting);
    }
    this.changed.emit();
  }

  /** @param {Action} action @param {Waiting[]} waiting those before it */
  #post(action, waiting) {
    const { type, move } = action;
    const { piles: on, history } = this.#foreseen(waiting);
    const last = waiting.at(-1);
    const undone = type === "undo" ? history.at(-1) : undefined;
    const shown = move
      ? guessesAreExact(this.#layout) && guess(on, move, this.#layout) !== on
      : undone;
    const posted = this.#outbox.post({
      ...action,
      player: this.game.player.id,
      seq: last ? last.seq + 1 : this.game.seq,
      follows: last?.id,
      words: this.#name({ ...action, on }),
      on,
      back: undone?.piles ?? action.back,
      undoes: undone?.move,
      exact: Boolean(shown && (!last || last.exact)),
    });
    this.#madeHere.add(posted);
  }

  /** @param {Asked} action */
  #name({ type, move, on, decide }) {
    if (decide) return tContext("in a list of moves", "a tap");
    return move ? phrase(move, on, this.#layout) : nameOf(type);
  }

  /** Give up the actions that aren't worked out yet, and name them. */
  #abandon() {
    return this.#undecided.splice(0).map((action) => this.#name(action));
  }

  /** No answer is coming, so drop the taps that were waiting for one, and keep the actions that the table shows. */
  #stopWaiting() {
    const shown = this.#undecided.filter(({ decide }) => !decide);
    if (shown.length < this.#undecided.length)
      this.#report(t("The connection went before your last tap could be played."));
    this.#undecided = shown;
    this.#advance();
  }

  /** Add to the news, unless it says this already: two tabs may report the same loss. @param {string} words */
  #report(words) {
    this.#reportedAt = Date.now();
    if (!this.news.value.includes(words)) this.news.set(`${this.news.value} ${words}`.trim());
  }
}

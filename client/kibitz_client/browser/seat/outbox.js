// Actions on their way to the server. They outlive the page that made them, a lost link, a reload
// and a sign-out, and every tab shows and sends the same ones. That is safe because each names the
// event that it follows, so the server plays it only once.
//
// An action leaves an outbox in one of two ways: the server has played it, or the player is told.
// Each tab finds out which for itself, so it never has to guess why another tab unsaved one.

import { alike, sameCards } from "../game/foresight.js";
import { t, tPlural } from "../lib/language.js";
import { randomKey } from "../lib/random.js";
import { Topic } from "../lib/signals.js";
import { toast } from "../lib/toasts.js";
import { followGame } from "../net/feeds.js";
import { nextId, send, state } from "../net/link.js";
import { Refusal } from "../net/refusal.js";
import { isMe, me } from "../net/session.js";
import { save, savedActions, unsave } from "./saved.js";
import { report, whyNotPlayed } from "./unplayed.js";

/** @import { Waiting } from "../game/foresight.js" */
/** @import { Reason } from "./unplayed.js" */

/**
 * @typedef {object} SeatHooks
 * @property {() => string[]} abandon drops the actions that the seat has yet to post, and gives their names
 * @property {(words: string) => void} refuse says why the move just tried is illegal
 */

export const MOST_WAITING = 500;
const MOST_GAMES = 8;
/** How long a connected tab leaves another's actions for that tab to send. */
const HANDOVER_MS = 1000;
export const CHANGED = { code: "stale", message: "" };
const ENDED = { code: "game_over", message: "" };
export const OTHER_CARDS = {
  code: "",
  message: t("The cards weren't where the table showed them."),
};
const CROWDED_OUT = { code: "", message: t("Too many games had moves waiting.") };

class Outbox {
  /** By id. A chain of actions, each following the last, is a line. Tabs that were cut off from each other may have made rival lines. @type {Map<string, Waiting>} */
  actions = new Map();
  /** @type {Topic<void>} */
  changed = new Topic();
  /** The seat at which this page plays the game. It passes on each new position. @type {SeatHooks | null} */
  seat = null;
  /** The request that is out for each action. @type {WeakMap<Waiting, number>} */
  #requests = new WeakMap();
  /** Those made here since the link was last lost. @type {WeakSet<Waiting>} */
  #recent = new WeakSet();
  /** The game as the server has sent it since the link was last lost. Nothing is sent until it is known. @type {Game | null} */
  #game = null;
  /** Set while the outbox follows the game itself, because no seat does. @type {AbortController | null} */
  #following = null;
  #waitingToRetry = false;
  #id;

  /** @param {string} id the game's */
  constructor(id) {
    this.#id = id;
  }

  /** @param {SeatHooks} seat @param {AbortSignal} signal */
  attachSeat(seat, signal) {
    this.seat = seat;
    signal.addEventListener("abort", () => {
      this.seat = null;
      this.flush();
    });
  }

  /** The actions to show on top of `game`: the latest line that it hasn't left behind. @param {Game} game */
  ahead(game) {
    for (const last of game.outcome ? [] : [...this.actions.values()].reverse()) {
      const line = this.#lineTo(last);
      const rest = line.filter(({ seq }) => seq >= game.seq);
      const [first] = rest;
      if (first && (first === line[0] || alike(first.on ?? game.piles, game.piles))) return rest;
    }
    return [];
  }

  /** @param {Waiting} last */
  #lineTo(last) {
    const line = [last];
    for (let one = this.#before(last); one; one = this.#before(one)) line.push(one);
    return line.reverse();
  }

  /** @param {Waiting} action */
  #before({ follows }) {
    return this.actions.get(follows ?? "");
  }

  /** @param {Omit<Waiting, "id" | "at" | "game">} fields */
  post(fields) {
    const action = { ...fields, id: randomKey().slice(0, 16), at: Date.now(), game: this.#id };
    const connected = state.value === "online";
    this.actions.set(action.id, action);
    if (connected) this.#recent.add(action);
    // A connected tab may have unsaved earlier ones, and this one must not be played without them.
    for (const one of connected ? [action] : this.#lineTo(action)) save(one);
    this.flush();
    return action;
  }

  /** Take in a position from the server. Gives the action that `event` played, if any. @param {Game} game @param {GameEvent} [event] */
  see(game, event) {
    if (state.value !== "online") return;
    const judged = [...this.actions.values()].filter(
      (one) => event?.seq === one.seq + 1 && one.type !== "finish" && !this.#before(one),
    );
    const played = judged.filter(({ type, move }) =>
      type === "undo" ? event?.kind === "undone" : event?.kind === "moved" && event.move === move,
    );
    for (const action of played) this.#remove(action);
    for (const action of judged)
      if (!played.includes(action)) this.#lose(action, game.outcome ? ENDED : CHANGED);
    this.#game = game;
    this.flush();
    return played[0];
  }

  /** The link is lost, so forget the position and the requests that were unanswered. */
  disconnect() {
    this.#game = null;
    this.#requests = new WeakMap();
    this.#recent = new WeakSet();
  }

  /** Send whatever can be sent. Another player's actions wait for them to sign in. */
  flush() {
    const [first] = this.actions.values();
    const { id } = me.value ?? {};
    const due = first && state.value === "online" && id && id === (first.player ?? id);
    this.#follow(Boolean(due && !this.seat));
    if (!first && !this.seat && outboxes.get(this.#id) === this) outboxes.delete(this.#id);
    const game = this.#game;
    if (!due || !game || !isMe(game.player) || this.#waitingToRetry) return;
    // Of rival lines, the one on show goes first.
    for (const action of new Set([...this.ahead(game), ...this.actions.values()])) {
      if (this.#requests.has(action) || !this.actions.has(action.id)) continue;
      const before = this.#before(action);
      // Behind a guess that may be wrong, a move waits to be checked against the real cards.
      if (before && !(before.exact && this.#requests.has(before))) continue;
      if (before || action.seq !== game.seq || sameCards(action, game.piles))
        this.#send(action, before);
      else this.#lose(action, action.follows ? OTHER_CARDS : CHANGED);
    }
  }

  /** @param {boolean} wanted */
  #follow(wanted) {
    if (wanted === Boolean(this.#following)) return;
    this.#following?.abort();
    this.#following = wanted ? new AbortController() : null;
    if (!this.#following) return;
    const failed = (/** @type {unknown} */ error) =>
      error instanceof Refusal && error.code === "not_found" && this.loseAll(error);
    const changed = this.see.bind(this);
    followGame(this.#id, { changed, failed }, this.#following.signal);
  }

  /** @param {Waiting} action @param {Waiting} [before] */
  async #send(action, before) {
    const id = nextId();
    this.#requests.set(action, id);
    const { type, seq, move } = action;
    const fields = { game: this.#id, seq, move, after: before && this.#requests.get(before) };
    /** @type {Refusal | null} */
    const refusal = await send(type, fields, id).then(
      () => null,
      (error) => error,
    );
    if (!this.actions.has(action.id) || this.#requests.get(action) !== id) return;
    if (refusal?.temporary || refusal?.code === "unauthenticated")
      return this.#retryAfter(refusal.retryMs);
    if (refusal) this.#lose(action, refusal);
    else this.#remove(action);
    this.flush();
    this.changed.emit();
  }

  /** Send everything again after a pause. @param {number} ms */
  #retryAfter(ms) {
    this.#requests = new WeakMap();
    this.#waitingToRetry = true;
    setTimeout(() => {
      this.#waitingToRetry = false;
      this.flush();
      this.changed.emit();
    }, ms);
  }

  /** @param {Waiting} action */
  #remove(action) {
    this.actions.delete(action.id);
    unsave(action);
  }

  /** Drop an action and tell the player. Those after it go too, since they were made on a position that never arose. @param {Waiting} action @param {Reason} reason */
  #lose(action, reason) {
    const lost = [...this.actions.values()].filter((one) => this.#lineTo(one).includes(action));
    for (const one of lost) this.#remove(one);
    const names = [...lost.map(({ words }) => words), ...(this.seat?.abandon() ?? [])];
    const slip = reason.code === "illegal_move" && names.length === 1 && this.#recent.has(action);
    if (slip && this.seat) this.seat.refuse(reason.message);
    else report(this.#id, whyNotPlayed(reason, names));
  }

  /** @param {Reason} reason */
  loseAll(reason) {
    for (const action of this.actions.values()) this.#lose(action, reason);
    this.flush();
  }
}

/** By game, for each game that has a seat or waiting actions. @type {Map<string, Outbox>} */
const outboxes = new Map();

/** @param {string} game */
export function outboxOf(game) {
  const outbox = outboxes.get(game) ?? new Outbox(game);
  outboxes.set(game, outbox);
  return outbox;
}

/** Take up what earlier pages and other tabs have saved. */
function loadSaved() {
  const saved = savedActions();
  for (const action of saved) {
    const { actions } = outboxOf(action.game);
    if (!actions.has(action.id) && actions.size < MOST_WAITING) actions.set(action.id, action);
  }
  const all = [...outboxes.values()].flatMap(({ actions }) => [...actions.values()]);
  const latestFirst = new Set(all.sort((a, b) => b.at - a.at).map(({ game }) => game));
  for (const game of [...latestFirst].slice(MOST_GAMES)) outboxOf(game).loseAll(CROWDED_OUT);
  for (const outbox of [...outboxes.values()]) {
    outbox.flush();
    outbox.changed.emit();
  }
  return saved;
}

state.follow((link) => {
  if (link !== "online") for (const outbox of outboxes.values()) outbox.disconnect();
  const { length } = loadSaved();
  if (link === "online" && length && !me.value)
    toast(
      tPlural(
        {
          one: "{n} move will be sent when you sign in again.",
          other: "{n} moves will be sent when you sign in again.",
        },
        length,
      ),
    );
});

let handover = 0;
addEventListener("storage", ({ key, newValue }) => {
  if (!newValue || !key?.startsWith("kibitz.unsent")) return;
  clearTimeout(handover);
  if (state.value === "online") handover = setTimeout(loadSaved, HANDOVER_MS);
  else loadSaved();
});

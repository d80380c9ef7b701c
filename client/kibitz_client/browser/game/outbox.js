// Actions on their way to the server. They outlive the page that made them, a lost link and a
// reload; the server's retry rule makes it safe for any tab to send them again.

import { Topic } from "../lib/signals.js";
import { recallObject, remember } from "../lib/storage.js";
import { nextId, send, state } from "../net/link.js";
import { toast } from "../ui/notices.js";

/** @import { Refusal } from "../net/link.js" */

/**
 * @typedef {object} Action
 * @property {"move" | "undo" | "finish"} type
 * @property {string} [move]
 * @property {boolean} [unasked] played for the player, not by them
 */
/** `seq` is the event that it follows, and `id` the request that is out for it. @typedef {Action & {seq: number, id?: number}} Posted */

/** @param {Refusal} refusal @param {number} lost how many actions fell with it, itself included */
export function whyNotPlayed({ code, message }, lost) {
  const last = lost > 1 ? `your last ${lost} moves` : "your last move";
  if (code === "game_over") return `The game ended before ${last} reached the server.`;
  if (code === "stale") return `The game had changed, so ${last} couldn't be played.`;
  const behind = lost > 2 ? `${lost - 1} moves` : "move";
  return lost > 1 ? `${message} The ${behind} after it went back too.` : message;
}

class Outbox {
  /** @type {Posted[]} */
  actions = [];
  /** @type {Topic<void>} */
  changed = new Topic();
  /** @type {Topic<{refusal: Refusal, lost: number}>} */
  refused = new Topic();
  /** Whether the game's table is on show, to tell of refusals. */
  attended = false;
  /** What the player has yet to be told at that table. */
  news = "";
  #resting = false;
  #game;

  /** @param {string} game */
  constructor(game) {
    this.#game = game;
  }

  /** Take up what an earlier page or another tab left, and send what isn't out. */
  resume() {
    const saved = recallObject("unsent")[this.#game];
    if (!this.actions.length && Array.isArray(saved)) this.actions = saved;
    this.#flush();
    this.changed.emit();
  }

  /** @param {Action} action @param {number} seq the game's latest event */
  post(action, seq) {
    this.actions.push({ ...action, seq: Math.max(seq, (this.actions.at(-1)?.seq ?? 0) + 1) });
    this.#flush();
    this.#save();
  }

  #save() {
    const kept = this.actions.map(({ id: _, ...action }) => action);
    const all = JSON.stringify({
      ...recallObject("unsent"),
      [this.#game]: kept.length ? kept : undefined,
    });
    remember("unsent", all === "{}" ? null : all);
  }

  #flush() {
    if (this.#resting || state.value !== "online") return;
    this.actions.forEach((action, index) => {
      if (!action.id) this.#send(action, this.actions[index - 1]);
    });
  }

  /** @param {Posted} action @param {Posted} [previous] */
  async #send(action, previous) {
    const id = nextId();
    action.id = id;
    const { type, seq, move } = action;
    const fields = { game: this.#game, seq, move, after: previous?.id };
    /** @type {Refusal | null} */
    const refusal = await send(type, fields, id).then(
      () => null,
      (error) => error,
    );
    const index = this.actions.indexOf(action);
    if (index < 0 || action.id !== id) return;
    if (refusal?.passing) return this.#rest(refusal.retryMs);
    // What came after a refused action was played on a table that never was.
    const { length } = this.actions.splice(index, refusal ? Infinity : 1);
    this.#save();
    if (refusal) this.#tell(refusal, length);
    this.changed.emit();
  }

  /** @param {Refusal} refusal @param {number} lost */
  #tell(refusal, lost) {
    if (this.attended) return this.refused.emit({ refusal, lost });
    this.news = whyNotPlayed(refusal, lost);
    toast(refusal.code === "game_over" ? this.news : `In the game that you left: ${this.news}`);
  }

  /** Send everything again after a pause. @param {number} ms */
  #rest(ms) {
    for (const action of this.actions) action.id = undefined;
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      this.#flush();
    }, ms);
  }
}

/** @type {Map<string, Outbox>} */
const outboxes = new Map();

/** @param {string} game */
export function outboxOf(game) {
  const outbox = outboxes.get(game) ?? new Outbox(game);
  outboxes.set(game, outbox);
  return outbox;
}

// A moment late, so that a table has asked to watch its game, and so hears each event before its `ok`.
state.follow(() =>
  queueMicrotask(() => {
    for (const game of new Set([...outboxes.keys(), ...Object.keys(recallObject("unsent"))]))
      outboxOf(game).resume();
  }),
);

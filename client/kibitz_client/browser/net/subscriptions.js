// Following races or tournaments. A connection has one subscription to each, so all who follow one
// share it, with as many standings as the greediest of them wants.

import { toast } from "../lib/notices.js";
import { Topic, within } from "../lib/signals.js";
import { ask, pushes, state, tell } from "./link.js";

/** @typedef {{race: RaceView, tournament: TournamentView}} Views */
/** @template View @typedef {{changed: (view: View) => void, failed: (error: unknown) => void}} Listener */
/** @template View @typedef {Listener<View> & {top: number, answered: boolean}} Follower */

/** A race or tournament has gone back to a lower `rev`, and its followers have been told. @type {Topic<void>} */
export const setBack = new Topic();

/** @param {RaceView | TournamentView} view */
const subject = (view) => ("race" in view ? view.race : view.tournament);

/** @template {keyof Views} Kind */
class Subscription {
  /** @type {Set<Follower<Views[Kind]>>} */
  #followers = new Set();
  #lifetime = new AbortController();
  #attempt = new AbortController();
  #rev = 0;
  /** Whether no view has come since the link was lost. */
  #resuming = false;
  #all;
  #id;

  /** @param {Subscriptions<Kind>} all @param {string} id */
  constructor(all, id) {
    this.#all = all;
    this.#id = id;
    all.open.set(id, this);
    const { signal } = this.#lifetime;
    state.listen(() => {
      this.#resuming = true;
      this.watch();
    }, signal);
    pushes.listen((push) => {
      const view = /** @type {Views[Kind]} */ (/** @type {object} */ (push));
      if (push.type === all.kind && subject(view).id === id) this.arrive(view);
    }, signal);
  }

  get top() {
    return Math.max(0, ...[...this.#followers].map(({ top }) => top));
  }

  /** @param {Follower<Views[Kind]>} follower @param {AbortSignal} signal */
  add(follower, signal) {
    this.#followers.add(follower);
    signal.addEventListener("abort", () => this.#remove(follower));
    this.watch();
  }

  /** @param {Follower<Views[Kind]>} follower */
  #remove(follower) {
    this.#followers.delete(follower);
    if (!this.#followers.size) {
      const { kind, open } = this.#all;
      this.#lifetime.abort();
      open.delete(this.#id);
      tell(`${kind}.unwatch`, { [kind]: this.#id });
    } else if (follower.top > this.top) this.watch();
  }

  /** Ask for a fresh view. A new follower hears nothing before it, since that may lack its rows. */
  watch() {
    this.#attempt.abort();
    this.#attempt = within(this.#lifetime.signal);
    if (state.value !== "online") return;
    /** @type {keyof Views} */
    const kind = this.#all.kind;
    ask(`${kind}.watch`, { [kind]: this.#id, top: this.top }, this.#attempt.signal)
      .then((view) => {
        for (const follower of this.#followers) follower.answered = true;
        this.arrive(/** @type {Views[Kind]} */ (view));
      })
      .catch((error) => {
        for (const { failed } of [...this.#followers]) failed(error);
      });
  }

  /** At an equal `rev` the later copy wins: its `top`, or who is here, may differ. @param {Views[Kind]} view */
  arrive(view) {
    const { rev } = subject(view);
    // After a lost link the server is right even so, since it may have been restored from a backup.
    const behind = rev < this.#rev;
    if (behind && !this.#resuming) return;
    this.#resuming = false;
    this.#rev = rev;
    this.#all.views.emit(view);
    for (const { answered, changed } of this.#followers) if (answered) changed(view);
    if (!behind) return;
    toast(`The server lost its latest changes, so the ${this.#all.kind} was set back.`);
    setBack.emit();
  }
}

/** @template {keyof Views} Kind */
export class Subscriptions {
  /** Each view of one that anybody follows. @type {Topic<Views[Kind]>} */
  views = new Topic();
  /** @type {Map<string, Subscription<Kind>>} */
  open = new Map();

  /** @param {Kind} kind */
  constructor(kind) {
    this.kind = kind;
  }

  /** Undo the watch that creating one began, which has rows that nobody here asked for. @param {string} id */
  release = (id) => {
    /** @type {keyof Views} */
    const kind = this.kind;
    const wanted = this.open.get(id);
    if (wanted) wanted.watch();
    else tell(`${kind}.unwatch`, { [kind]: id });
  };

  /**
   * Follow one across reconnections. Gives the function that changes `top`.
   * @param {string} id
   * @param {number} top the fewest standings that will do
   * @param {Listener<Views[Kind]>} on
   * @param {AbortSignal} signal
   */
  follow = (id, top, on, signal) => {
    const follower = { ...on, top, answered: false };
    if (!signal.aborted) (this.open.get(id) ?? new Subscription(this, id)).add(follower, signal);
    return (/** @type {number} */ rows) => {
      if (rows === follower.top) return;
      follower.top = rows;
      this.open.get(id)?.watch();
    };
  };
}

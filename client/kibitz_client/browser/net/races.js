// Following races, and asking things of them. A connection has one subscription to each race, so
// all who follow a race share it, with as many standings as the greediest of them wants.

import { Topic, within } from "../lib/signals.js";
import { ask, pushes, state, tell } from "./link.js";
import { askAsPlayer } from "./session.js";

/** @typedef {{changed: (view: RaceView) => void, failed: (error: unknown) => void}} Listener */
/** @typedef {Listener & {top: number, answered: boolean}} Follower */

/** Each view of a race that anybody follows. @type {Topic<RaceView>} */
export const views = new Topic();

/** @type {Map<string, Subscription>} */
const subscriptions = new Map();

class Subscription {
  /** @type {Set<Follower>} */
  #followers = new Set();
  #lifetime = new AbortController();
  #attempt = new AbortController();
  #rev = 0;
  #id;

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
    subscriptions.set(id, this);
    const { signal } = this.#lifetime;
    state.listen(() => this.watch(), signal);
    pushes.listen((push) => {
      if (push.type === "race" && push.race.id === id) this.arrive(push);
    }, signal);
  }

  get top() {
    return Math.max(0, ...[...this.#followers].map(({ top }) => top));
  }

  /** @param {Follower} follower @param {AbortSignal} signal */
  add(follower, signal) {
    this.#followers.add(follower);
    signal.addEventListener("abort", () => this.#remove(follower));
    this.watch();
  }

  /** @param {Follower} follower */
  #remove(follower) {
    this.#followers.delete(follower);
    if (!this.#followers.size) {
      this.#lifetime.abort();
      subscriptions.delete(this.#id);
      tell("race.unwatch", { race: this.#id });
    } else if (follower.top > this.top) this.watch();
  }

  /** Ask for a fresh view. A new follower hears nothing before it, since that may lack its rows. */
  watch() {
    this.#attempt.abort();
    this.#attempt = within(this.#lifetime.signal);
    if (state.value !== "online") return;
    ask("race.watch", { race: this.#id, top: this.top }, this.#attempt.signal)
      .then((view) => {
        for (const follower of this.#followers) follower.answered = true;
        this.arrive(view);
      })
      .catch((error) => {
        for (const { failed } of [...this.#followers]) failed(error);
      });
  }

  /** At an equal `rev` the later copy wins: its `top`, or who is here, may differ. @param {RaceView} view */
  arrive(view) {
    if (view.race.rev < this.#rev) return;
    this.#rev = view.race.rev;
    views.emit(view);
    for (const { answered, changed } of this.#followers) if (answered) changed(view);
  }
}

/**
 * Follow a race across reconnections. Gives the function that changes `top`.
 * @param {string} id
 * @param {number} top the fewest standings that will do
 * @param {Listener} on
 * @param {AbortSignal} signal
 */
export function followRace(id, top, on, signal) {
  const follower = { ...on, top, answered: false };
  if (!signal.aborted) (subscriptions.get(id) ?? new Subscription(id)).add(follower, signal);
  return (/** @type {number} */ rows) => {
    if (rows === follower.top) return;
    follower.top = rows;
    subscriptions.get(id)?.watch();
  };
}

// The next push may be seconds away, so each request below shows its own result.

/** Gives the player's game, if it is dealt. @param {string} id @param {AbortSignal} signal */
export async function joinRace(id, signal) {
  const top = subscriptions.get(id)?.top ?? 0;
  const reply = await askAsPlayer("race.join", { race: id, top }, signal);
  if (!reply.game) subscriptions.get(id)?.arrive(reply);
  return reply.game;
}

/** @param {string} id @param {AbortSignal} signal */
export async function leaveRace(id, signal) {
  await ask("race.leave", { race: id }, signal);
  subscriptions.get(id)?.watch();
}

/**
 * @param {"race.start" | "race.cancel" | "race.lock" | "race.remove" | "race.end"} type
 * @param {{race: string, locked?: boolean, player?: string}} fields
 * @param {AbortSignal} signal
 */
export async function runRace(type, fields, signal) {
  const view = await ask(type, fields, signal);
  subscriptions.get(fields.race)?.arrive(view);
}

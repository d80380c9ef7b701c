// Following races and tournaments, and asking for changes to them. A connection has only one
// subscription to each contest, so its followers share it, with the most rows that any of them
// wants.

import { t } from "../lib/language.js";
import { restartable, Topic } from "../lib/signals.js";
import { toast } from "../lib/toasts.js";
import { ask, pushes, sendAndForget, state } from "./link.js";
import { askAsPlayer } from "./session.js";

/** @typedef {{race: RaceView, tournament: TournamentView}} Views */
/** @template View @typedef {{changed: (view: View) => void, failed?: (error: unknown) => void}} Listener */
/** @template View @typedef {Listener<View> & {top: number, answered: boolean}} Follower */

/** A race or tournament has gone back to a lower `rev`, and its followers have been told. @type {Topic<void>} */
export const setBack = new Topic();

/** @param {RaceView | TournamentView} view */
export const contestOf = (view) => ("race" in view ? view.race : view.tournament);

/** @template {keyof Views} Kind */
class Subscription {
  /** @type {Set<Follower<Views[Kind]>>} */
  #followers = new Set();
  #lifetime = new AbortController();
  #nextAttempt = restartable(this.#lifetime.signal);
  #rev = 0;
  /** Whether no view has come since the link was lost. */
  #resuming = false;
  #all;
  #id;

  /** @param {Contests<Kind>} all @param {string} id */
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
      if (push.type === all.kind && contestOf(view).id === id) this.arrive(view);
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
      sendAndForget(`${kind}.unwatch`, { [kind]: this.#id });
    } else if (follower.top > this.top) this.watch();
  }

  /** Ask for a fresh view. A new follower is told nothing until it comes, since earlier views may have too few rows. */
  watch() {
    const attempt = this.#nextAttempt();
    if (state.value !== "online") return;
    /** @type {keyof Views} */
    const kind = this.#all.kind;
    ask(`${kind}.watch`, { [kind]: this.#id, top: this.top }, attempt)
      .then((view) => {
        for (const follower of this.#followers) follower.answered = true;
        this.arrive(/** @type {Views[Kind]} */ (view));
      })
      .catch((error) => {
        for (const { failed } of [...this.#followers]) failed?.(error);
      });
  }

  /** At an equal `rev` the later copy wins: its `top`, or who is here, may differ. @param {Views[Kind]} view */
  arrive(view) {
    const { rev } = contestOf(view);
    // An older view is normally just late. After a lost link it is believed, since the server may
    // have been restored from a backup.
    const behind = rev < this.#rev;
    if (behind && !this.#resuming) return;
    this.#resuming = false;
    this.#rev = rev;
    this.#all.views.emit(view);
    for (const { answered, changed } of this.#followers) if (answered) changed(view);
    if (!behind) return;
    toast(
      this.#all.kind === "race"
        ? t("The server lost its latest changes, so the race was set back.")
        : t("The server lost its latest changes, so the tournament was set back."),
    );
    setBack.emit();
  }
}

/** All the contests of one kind. @template {keyof Views} Kind */
export class Contests {
  /** Each view of one that anybody follows. @type {Topic<Views[Kind]>} */
  views = new Topic();
  /** @type {Map<string, Subscription<Kind>>} */
  open = new Map();

  /** @param {Kind} kind */
  constructor(kind) {
    this.kind = kind;
  }

  /** Ask for a fresh view of one, if it is followed. @param {string} id */
  refresh(id) {
    this.open.get(id)?.watch();
  }

  /** Creating a contest also watches it. This undoes that, since nobody here asked for its rows. @param {string} id */
  release(id) {
    /** @type {keyof Views} */
    const kind = this.kind;
    if (this.open.has(id)) this.refresh(id);
    else sendAndForget(`${kind}.unwatch`, { [kind]: id });
  }

  /**
   * Follow one across reconnections. Gives the function that changes `top`.
   * @param {string} id
   * @param {number} top the fewest standings that will do
   * @param {Listener<Views[Kind]>} on
   * @param {AbortSignal} signal
   */
  follow(id, top, on, signal) {
    const follower = { ...on, top, answered: false };
    if (!signal.aborted) (this.open.get(id) ?? new Subscription(this, id)).add(follower, signal);
    return (/** @type {number} */ rows) => {
      if (rows === follower.top) return;
      follower.top = rows;
      this.refresh(id);
    };
  }

  /**
   * Ask for a change, and show its result at once, since the next push may be seconds away.
   * Gives the player's game, if the change has dealt one.
   * @param {"join" | "lock" | "remove" | "cohost" | "end" | (Kind extends "race" ? "start" | "cancel" : "leave")} verb
   * @param {string} id
   * @param {AbortSignal} signal
   * @param {{locked?: boolean, player?: string, cohost?: boolean}} [fields]
   */
  async change(verb, id, signal, fields) {
    const type = /** @type {keyof Replies} */ (`${this.kind}.${verb}`);
    // Joining also watches, so it must ask for the rows that are followed already.
    const top = verb === "join" ? (this.open.get(id)?.top ?? 0) : undefined;
    const reply = await askAsPlayer(type, { [this.kind]: id, top, ...fields }, signal);
    const view = /** @type {Views[Kind] & {game?: Game | null}} */ (reply);
    if (!view.game) this.open.get(id)?.arrive(view);
    return view.game;
  }
}

/** @typedef {typeof races | typeof tournaments} AnyContests */

export const races = new Contests("race");
export const tournaments = new Contests("tournament");

/** The title of each tournament followed so far, by id, since a round carries only the id. @type {Map<string, string>} */
export const titles = new Map();
tournaments.views.listen(({ tournament }) => titles.set(tournament.id, tournament.title));

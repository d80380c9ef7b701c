// The contests of one kind that this player takes part in, followed on every page and in every tab.
// Watching a contest is also what shows the others in it that the player is here.

import { Topic } from "../lib/signals.js";
import { contestOf } from "../net/contests.js";
import { tellTabs, unfinished } from "../net/session.js";

/** @import { Contests, Views } from "../net/contests.js" */

/** @template {keyof Views} Kind */
export class OwnContests {
  /** The latest view of each, by id. It is null until the first has come. @type {Map<string, Views[Kind] | null>} */
  latest = new Map();
  /** Each new view, with the one before it. @type {Topic<[Views[Kind], Views[Kind] | null]>} */
  changed = new Topic();
  #contests;
  #isOwn;

  /**
   * @param {Contests<Kind>} contests
   * @param {(view: Views[Kind]) => boolean} isOwn whether to go on following one
   * @param {(id: string) => boolean} [isDoneWith] whether it is known, without asking, that one needn't be followed
   */
  constructor(contests, isOwn, isDoneWith) {
    this.#contests = contests;
    this.#isOwn = isOwn;
    unfinished[contests.kind].follow((ids) => {
      for (const id of ids) if (!isDoneWith?.(id)) this.#follow(id);
    });
    contests.views.listen((view) => {
      const { id } = contestOf(view);
      if (!isOwn(view) || this.latest.has(id)) return;
      this.#follow(id);
      tellTabs(contests.kind, id);
    });
  }

  /** @param {string} id */
  #follow(id) {
    if (this.latest.has(id)) return;
    const lifetime = new AbortController();
    const forget = () => {
      this.latest.delete(id);
      lifetime.abort();
      // Left in that list, it would be followed afresh whenever another was added.
      const ids = unfinished[this.#contests.kind];
      ids.value = ids.value.filter((one) => one !== id);
    };
    const changed = (/** @type {Views[Kind]} */ view) => {
      const before = this.latest.get(id) ?? null;
      if (this.#isOwn(view)) this.latest.set(id, view);
      else forget();
      this.changed.emit([view, before]);
    };
    this.latest.set(id, null);
    this.#contests.follow(id, 0, { changed, failed: forget }, lifetime.signal);
  }
}

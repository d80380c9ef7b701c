// The names of a contest's co-hosts. A contest has only their ids, and its standings leave out
// one who has left, or who is too far down.

import { h } from "../lib/dom.js";
import { tPluralNodes } from "../lib/language.js";
import { get } from "../net/api.js";
import { nameOf } from "../ui/names.js";
import { dotted } from "../ui/parts.js";

/** @typedef {{player: Player, namesake?: number | null}} Named */

/** Nothing says when a fetched name changes, so one this old is read again when it is next drawn. */
const STALE_MS = 30_000;

export class CohostNames {
  /** By id, for the present co-hosts only. @type {Map<string, {named?: Named, at: number}>} */
  #known = new Map();
  #changed;
  #signal;

  /** @param {() => void} changed called when a name has arrived @param {AbortSignal} signal */
  constructor(changed, signal) {
    this.#changed = changed;
    this.#signal = signal;
  }

  /** Those whose names are known so far. The rest are fetched. @param {Race | Tournament} contest @returns {Named[]} */
  of({ cohosts, standings }) {
    for (const id of this.#known.keys()) if (!cohosts.includes(id)) this.#known.delete(id);
    return cohosts.flatMap((id) => {
      const listed = standings.find(({ player }) => player.id === id);
      const known = this.#known.get(id);
      if (listed) this.#known.set(id, { named: listed, at: Date.now() });
      else if (!known || Date.now() - known.at > STALE_MS) this.#fetch(id, known?.named);
      return listed ?? known?.named ?? [];
    });
  }

  /** @param {string} id @param {Named} [named] what to show meanwhile */
  async #fetch(id, named) {
    const known = { named, at: Date.now() };
    this.#known.set(id, known);
    /** @type {Profile | null} */
    const profile = await get(`/players/${id}`, this.#signal).catch(() => null);
    if (!profile) return;
    known.named = { player: profile.player };
    this.#changed();
  }

  /** The line of a banner that names them. It is always there, so that the lines after it keep their places. @param {Race | Tournament} contest */
  line(contest) {
    const names = this.of(contest).map((one) => nameOf(one.player, one));
    const words = tPluralNodes(
      { one: "Co-host: {names}", other: "Co-hosts: {names}" },
      names.length,
      { names: dotted(...names) },
    );
    return h("p", { class: "muted cohosts", hidden: !names.length }, names.length > 0 && words);
  }
}

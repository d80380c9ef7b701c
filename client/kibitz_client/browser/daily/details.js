// What a daily's live view leaves out: its par, a streak, and the result of whoever shared the link.

import { restartable } from "../lib/signals.js";
import { get } from "../net/api.js";

/** Each is left out if it can't be fetched, since a result can be shown without any of them. */
export class DailyDetails {
  /** @type {number | null} */
  par = null;
  /** The viewer's, once their game has ended. @type {Profile | null} */
  profile = null;
  /** @type {Standing | null} */
  #theirs = null;
  #race = "";
  #stage = "";
  #sender;
  #changed;
  #nextFetch;

  /** @param {() => void} changed @param {AbortSignal} signal @param {string | null} [sender] a player's id */
  constructor(changed, signal, sender) {
    this.#changed = changed;
    this.#nextFetch = restartable(signal);
    this.#sender = sender ?? "";
  }

  /** They are fetched again when the race or the viewer's game ends. @param {RaceView} view */
  update({ race, you }) {
    const stage = [race.id, race.state, you?.outcome].join();
    if (stage === this.#stage) return;
    if (race.id !== this.#race) [this.par, this.profile, this.#theirs] = [null, null, null];
    [this.#race, this.#stage] = [race.id, stage];
    const signal = this.#nextFetch();
    const query = new URLSearchParams({ limit: "0", player: this.#sender });
    get(`/races/${race.id}?${query}`, signal).then(
      (/** @type {RacePage} */ page) => {
        [this.par, this.#theirs] = [page.par_ms, page.theirs];
        this.#changed();
      },
      () => {},
    );
    if (!you?.outcome) return;
    get(`/players/${you.player.id}`, signal).then(
      (profile) => {
        this.profile = profile;
        this.#changed();
      },
      () => {},
    );
  }

  /** The sender's standing: the live one, if it is among those sent. @param {Race} race */
  senderIn({ standings }) {
    return standings.find(({ player }) => player.id === this.#sender) ?? this.#theirs;
  }
}

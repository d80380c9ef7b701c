// The offer of a rematch, on a race's page and on its result card.

import { h } from "../lib/dom.js";
import { announce } from "../lib/notices.js";
import { within } from "../lib/signals.js";
import { followRace, joinRace } from "../net/races.js";
import { askAsPlayer, isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { nameOf, spokenName } from "../ui/names.js";
import { go } from "../ui/router.js";
import { isOver, standsAlone, whyCancelled } from "./words.js";

/** @import { Child } from "../lib/dom.js" */

export class Rematch {
  /** The sequel is followed too, since only it can say that it has begun or is cancelled. @type {{id: string, lifetime: AbortController, view?: RaceView} | null} */
  #sequel = null;
  /** A cancelled rematch no longer says who was invited. */
  #invited = false;
  #changed;
  #signal;

  /** @param {() => void} changed called when the offer should be drawn again @param {AbortSignal} signal */
  constructor(changed, signal) {
    this.#changed = changed;
    this.#signal = signal;
  }

  /** Take in each view of the race. @param {RaceView} view */
  update({ race, barred, gathering }) {
    if (gathering) this.#invited = gathering.missing.some(isMe);
    if (barred || !race.rematch || race.rematch === this.#sequel?.id) return;
    this.#sequel?.lifetime.abort();
    const sequel = { id: race.rematch, lifetime: within(this.#signal) };
    this.#sequel = sequel;
    const changed = (/** @type {RaceView} */ view) => {
      const { host, state } = view.race;
      if (!this.#sequel?.view && host && state === "open")
        announce(`${spokenName({ player: host })} wants a rematch.`);
      this.#sequel = { ...sequel, view };
      this.#changed();
    };
    followRace(sequel.id, 0, { changed, failed() {} }, sequel.lifetime.signal);
  }

  /** What to say, and the button. @param {RaceView} view @returns {{note?: Child, button?: Child}} */
  offer({ race, you, barred, may_rematch: mayAsk }) {
    if (!standsAlone(race) || !isOver(race) || barred) return {};
    const cancelled = race.state === "cancelled";
    const racing = Boolean(you) || (cancelled && this.#invited);
    const ask = (/** @type {string} */ label) =>
      button(label, () => this.#ask(race.id, racing), { kind: "primary", icon: "again" });
    const note = (/** @type {Child[]} */ ...words) => h("p", "rematch", words);
    const sequel = this.#sequel?.view;
    if (!sequel) return { button: mayAsk && ask("Rematch") };

    const { id, state, host } = sequel.race;
    if (state === "cancelled")
      return {
        note: note(`The rematch ${whyCancelled(sequel.race)}`),
        button: mayAsk && ask("Rematch"),
      };
    const see = button(sequel.you ? "Go to the rematch" : "See the rematch", `/race/${id}`, {
      kind: "primary",
    });
    if (state === "finished") return { button: see };
    const asker = race.standings.find(({ player }) => player.id === host?.id);
    return {
      note:
        state === "open" && host && !isMe(host)
          ? note(nameOf(host, asker), " wants a rematch.")
          : note(state === "open" ? "You asked for a rematch." : "The rematch has begun."),
      button: racing && !sequel.you && !sequel.barred ? ask("Join the rematch") : see,
    };
  }

  /** Go to the sequel, making it if nobody has. @param {string} id @param {boolean} entering */
  async #ask(id, entering) {
    const { race } = await askAsPlayer("race.rematch", { race: id }, this.#signal);
    // If it is too late to join, the race's page says why.
    if (entering) await joinRace(race.id, this.#signal).catch(() => {});
    go(`/race/${race.id}`);
  }
}

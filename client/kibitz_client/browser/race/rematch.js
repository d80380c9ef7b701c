// The offer of a rematch, on a race's page and on its result card.

import { h } from "../lib/dom.js";
import { announce } from "../lib/notices.js";
import { races } from "../net/contests.js";
import { askAsPlayer, isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { nameOf, spokenName } from "../ui/names.js";
import { go } from "../ui/router.js";
import { FollowedRaces } from "./followed.js";
import { isOver, isPlainRace, whyCancelled } from "./words.js";

/** @import { Child } from "../lib/dom.js" */

export class Rematch {
  /** The rematch is followed too, since only its own view says that it has begun or is cancelled. */
  #followed;
  /** @type {string | undefined} */
  #id;
  /** A cancelled rematch no longer says who was invited. */
  #invited = false;
  #signal;

  /** @param {() => void} changed called when the offer should be drawn again @param {AbortSignal} signal */
  constructor(changed, signal) {
    /** @param {RaceView} view @param {RaceView} [before] */
    function arrived({ race: { host, state } }, before) {
      if (!before && host && state === "open")
        announce(`${spokenName({ player: host })} wants a rematch.`);
      changed();
    }
    this.#followed = new FollowedRaces({ changed: arrived }, signal);
    this.#signal = signal;
  }

  /** Take in each view of the race. @param {RaceView} view */
  update({ race, barred, gathering }) {
    if (gathering) this.#invited = gathering.missing.some(isMe);
    if (barred || !race.rematch) return;
    this.#id = race.rematch;
    this.#followed.keep([this.#id]);
  }

  /** What to say, and the button. @param {RaceView} view @returns {{note?: Child, button?: Child}} */
  offer({ race, you, barred, may_rematch: mayAsk }) {
    if (!isPlainRace(race) || !isOver(race) || barred) return {};
    const cancelled = race.state === "cancelled";
    const racing = Boolean(you) || (cancelled && this.#invited);
    const ask = (/** @type {string} */ label) =>
      button(label, () => this.#ask(race.id, racing), { kind: "primary", icon: "again" });
    const note = (/** @type {Child[]} */ ...words) => h("p", "rematch", words);
    const rematch = this.#followed.view(this.#id);
    if (!rematch) return { button: mayAsk && ask("Rematch") };

    const { id, state, host } = rematch.race;
    if (state === "cancelled")
      return {
        note: note(`The rematch ${whyCancelled(rematch.race)}`),
        button: mayAsk && ask("Rematch"),
      };
    const see = button(rematch.you ? "Go to the rematch" : "See the rematch", `/race/${id}`, {
      kind: "primary",
    });
    if (state === "finished") return { button: see };
    const asker = race.standings.find(({ player }) => player.id === host?.id);
    return {
      note:
        state === "open" && host && !isMe(host)
          ? note(nameOf(host, asker), " wants a rematch.")
          : note(state === "open" ? "You asked for a rematch." : "The rematch has begun."),
      button: racing && !rematch.you && !rematch.barred ? ask("Join the rematch") : see,
    };
  }

  /** Go to the rematch, making it if nobody has. @param {string} id @param {boolean} entering */
  async #ask(id, entering) {
    const { race } = await askAsPlayer("race.rematch", { race: id }, this.#signal);
    // If it is too late to join, the race's page says why.
    if (entering) await races.change("join", race.id, this.#signal).catch(() => {});
    go(`/race/${race.id}`);
  }
}

// The offer of a rematch: on a race's page, on its result card and in its replays.

import { withName } from "../contest/name-field.js";
import { h } from "../lib/dom.js";
import { t, tNodes } from "../lib/language.js";
import { announce } from "../lib/toasts.js";
import { races } from "../net/contests.js";
import { askAsPlayer, isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { nameOf, spokenName } from "../ui/names.js";
import { go } from "../ui/router.js";
import { FollowedRaces } from "./followed.js";
import { latestRematch } from "./old-link.js";
import { isDuel, isHosting, isOver, isPlainRace, whyCancelled } from "./words.js";

/** @import { Child } from "../lib/dom.js" */

/** Join a race and go to it. If it is too late to join, its page says why. @param {string} id @param {AbortSignal} signal */
async function enter(id, signal) {
  await races.change("join", id, signal).catch(() => {});
  go(`/race/${id}`);
}

export class Rematch {
  /** The rematch is followed too, since only its own view says that it has begun or is cancelled. */
  #followed;
  /** The race's own rematch. @type {string | undefined} */
  #next;
  /** The one on offer, which is the last of the series. @type {string | undefined} */
  #latest;
  /** A cancelled rematch no longer says who was invited. */
  #invited = false;
  /** Whether the viewer came too late to join the race. */
  #late = false;
  #signal;

  /** @param {() => void} changed called when the offer should be drawn again @param {AbortSignal} signal */
  constructor(changed, signal) {
    /** @param {RaceView} view @param {RaceView} [before] */
    const arrived = ({ race: { id, host, state, rematch } }, before) => {
      if (!before && host && state === "open")
        announce(t("{player} wants a rematch.", { player: spokenName({ player: host }) }));
      if (rematch && rematch !== before?.race.rematch)
        latestRematch(id, signal).then(
          (latest) => this.#follow(latest ?? rematch),
          () => {},
        );
      changed();
    };
    this.#followed = new FollowedRaces({ changed: arrived }, signal);
    this.#signal = signal;
  }

  /** Take in each view of the race. @param {RaceView} view */
  update({ race, you, barred, gathering }) {
    if (gathering) this.#invited = gathering.missing.some(isMe);
    this.#late ||= Boolean(barred) && !you && !isHosting(race);
    if (barred || !race.rematch || race.rematch === this.#next) return;
    this.#next = race.rematch;
    this.#follow(race.rematch);
  }

  /** @param {string} id */
  #follow(id) {
    this.#latest = id;
    this.#followed.keep([id]);
  }

  /** What to say, and the button. @param {RaceView} view @param {string} [kind] of the button @returns {{note?: Child, button?: Child}} */
  offer({ race, you, barred, may_rematch: mayAsk }, kind = "primary") {
    if (!isPlainRace(race) || isDuel(race) || !isOver(race) || barred) return {};
    const racing = Boolean(you) || (race.state === "cancelled" && this.#invited);
    const style = /** @type {const} */ ({ kind, icon: "again" });
    const ask = mayAsk && button(t("Rematch"), () => this.#ask(race.id, racing), style);
    const note = (/** @type {Child | Child[]} */ words) => h("p", "rematch", words);
    const rematch = this.#followed.view(this.#latest);
    if (!rematch) {
      const hopeful = this.#late && !race.rematch;
      return {
        note: hopeful && note(t("If a player asks for a rematch, you can join it here.")),
        button: ask,
      };
    }

    const { id, state, host } = rematch.race;
    const isNext = id === this.#next;
    if (state === "cancelled" && isNext)
      return {
        note: note(whyCancelled(rematch.race, t("The rematch was cancelled."))),
        button: ask,
      };
    if (isOver(rematch.race))
      return {
        button: button(
          isNext ? t("See the rematch") : t("See the latest rematch"),
          `/race/${id}`,
          style,
        ),
      };
    const onlyHosts = !racing && (isHosting(race) || isHosting(rematch.race));
    const seat = (/** @type {AbortSignal} */ signal) => enter(id, signal);
    // Somebody who wasn't in the last race may have no name yet.
    const join = () =>
      racing
        ? seat(this.#signal)
        : withName(t("Join the rematch"), t("Join race"), seat, this.#signal);
    const asker = race.standings.find(({ player }) => player.id === host?.id);
    return {
      note:
        state === "open" && host && !isMe(host)
          ? note(tNodes("{player} wants a rematch.", { player: nameOf(host, asker) }))
          : note(state === "open" ? t("You asked for a rematch.") : t("The rematch has begun.")),
      button:
        rematch.you || rematch.barred || onlyHosts
          ? button(
              rematch.you ? t("Go to the rematch") : t("See the rematch"),
              `/race/${id}`,
              style,
            )
          : button(t("Join the rematch"), join, style),
    };
  }

  /** Go to the rematch, making it if nobody has. @param {string} id @param {boolean} entering */
  async #ask(id, entering) {
    const { race } = await askAsPlayer("race.rematch", { race: id }, this.#signal);
    if (entering) await enter(race.id, this.#signal);
    else go(`/race/${race.id}`);
  }
}

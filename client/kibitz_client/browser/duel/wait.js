// The wait for a rival: what will happen, and the ways out of it.

import { variantChoice } from "../deal/variants.js";
import { h, render } from "../lib/dom.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { every, restartable } from "../lib/signals.js";
import { toast } from "../lib/toasts.js";
import { variantName } from "../net/api.js";
import { audience } from "../net/audience.js";
import { state } from "../net/link.js";
import { button, errorText } from "../ui/controls.js";
import { dialog, submitButton } from "../ui/dialog.js";
import { enterDuel } from "./enter.js";
import { houseOffer, raceHouseBot, whenNobodyPlays } from "./house.js";
import { seekDuel } from "./seek.js";

const WAIT_MS = 5000;
/** A duel that is later than this is waiting for its deal to be proved. */
const OVERDUE_MS = 1200;
const TICK_MS = 100;

/** @param {number} waited in milliseconds */
function statusAfter(waited) {
  if (state.value !== "online") return t("The search goes on when the connection is back.");
  if (waited > WAIT_MS + OVERDUE_MS) return t("Finding a winnable deal…");
  return t("Looking for a live rival…");
}

/** The status line and its bar, which fills as the wait goes by. */
class Search {
  #status = h("p", { class: "strong", role: "status" }, "\u00a0");
  #filled = h("span");
  element = h(
    "div",
    "search",
    this.#status,
    h("span", { class: "progress", "aria-hidden": "true" }, this.#filled),
  );
  /** Settles once the latest seek has ended, with whether it found a duel. */
  #found = Promise.resolve(false);
  #nextSeek;
  #variant;
  #failed;

  /** @param {string} variant @param {(error: unknown) => void} failed @param {AbortSignal} signal */
  constructor(variant, failed, signal) {
    this.#variant = variant;
    this.#failed = failed;
    this.#nextSeek = restartable(signal);
  }

  start() {
    const [signal, began] = [this.#nextSeek(), performance.now()];
    const waited = () => performance.now() - began;
    const draw = () => {
      // A screen reader says only what changes in a status, so it is blank as the dialog opens.
      if (waited() > TICK_MS / 2) render(this.#status, statusAfter(waited()));
      this.#filled.style.width = `${Math.min(100, (100 * waited()) / WAIT_MS)}%`;
    };
    /** Even a duel that comes after a cancellation is opened, since its clock runs and it is rated. @param {RaceView | null} view */
    function answered(view) {
      const cancelled = signal.aborted;
      if (view) enterDuel(view);
      if (view && cancelled) toast(t("Your duel began just before you cancelled."));
      return Boolean(view);
    }
    every(TICK_MS, draw, signal);
    const seek = seekDuel(this.#variant, () => Math.max(0, WAIT_MS - waited()), signal);
    this.#found = seek.then(answered, (error) => {
      this.#failed(error);
      return false;
    });
  }

  /** Stop seeking, and say this instead. Gives whether a duel had been found first. @param {string} words */
  stop(words) {
    this.#nextSeek();
    render(this.#status, words);
    return this.#found;
  }
}

/** @param {string} variant */
function changeGameDialog(variant) {
  let chosen = variant;
  dialog(t("Choose a game"), (close) => [
    variantChoice(variant, (value) => {
      chosen = value;
    }),
    submitButton(tContext("a button that seeks a duel", "Race"), () => {
      close();
      waitForRival(chosen);
    }),
  ]);
}

/** Seek a duel, and go to it. Closing the dialog, or leaving the page, cancels the seek. @param {string} variant */
export function waitForRival(variant) {
  dialog(t("{game} duel", { game: variantName(variant) }), (close, signal) => {
    /** @param {unknown} error */
    function failed(error) {
      close();
      toast(errorText(error));
    }
    const search = new Search(variant, failed, signal);
    const offer = h("div", { hidden: true });

    /** @param {string} pace */
    async function raceBot(pace) {
      if (await search.stop(t("Dealing for the house bot…"))) return;
      await raceHouseBot(variant, pace, signal).catch((error) => {
        search.start();
        throw error;
      });
    }
    function offerBot() {
      const words = t("Nobody else is playing. You can race the house bot instead, unrated.");
      offer.append(houseOffer(words, raceBot));
      offer.hidden = false;
    }
    function changeGame() {
      close();
      changeGameDialog(variant);
    }

    search.start();
    whenNobodyPlays(offerBot, signal);
    return [
      search.element,
      h(
        "p",
        "muted",
        tPlural(
          {
            one: "If nobody comes within {n} second, you race a run that somebody played earlier. If there is none, you go first, and we'll tell you how it went.",
            other:
              "If nobody comes within {n} seconds, you race a run that somebody played earlier. If there is none, you go first, and we'll tell you how it went.",
          },
          WAIT_MS / 1000,
        ),
      ),
      audience.value !== "public" &&
        h("p", "warning", t("A duel is public, and anyone can replay it once it is over.")),
      h("div", "buttons", button(t("Cancel"), close), button(t("Change game"), changeGame)),
      offer,
    ];
  });
}

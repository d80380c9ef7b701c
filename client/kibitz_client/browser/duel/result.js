// A duel's result and what can be done next, on its result card and on its page.

import { whatCounts } from "../game/progress.js";
import { h } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { get, variantOf } from "../net/api.js";
import { button } from "../ui/controls.js";
import { spokenName } from "../ui/names.js";
import { houseOffer, raceHouseBot, whenNobodyPlays } from "./house.js";
import { playerList } from "./players.js";
import { waitForRival } from "./wait.js";
import { isWaitingRun, ratingNews, verdictOf } from "./words.js";

export class DuelResult {
  /** The viewer's rating today, which later duels may have moved too. @type {Rating | undefined} */
  #rating;
  #ratingAsked = false;
  #lobbyAsked = false;
  #nobodyPlays = false;
  #changed;
  #signal;

  /** @param {() => void} changed called when the result should be drawn again @param {AbortSignal} signal */
  constructor(changed, signal) {
    this.#changed = changed;
    this.#signal = signal;
  }

  /** The parts to show, to anybody but a player whose game is in play. @param {RaceView} view */
  parts(view) {
    this.#fetch(view);
    const { race, barred, you } = view;
    const variant = variantOf(race.variant);
    const { headline, why } = verdictOf(view, spokenName, variant);
    const news = ratingNews(view);
    const sealed = race.state !== "finished" && race.entrants > 1;
    return {
      headline,
      story: h(
        "div",
        "duel-story",
        you && barred && h("p", "", barred),
        why && h("p", "", why),
        playerList(view),
        whatCounts(variant) && h("p", "muted", whatCounts(variant)),
        news && h("p", "", news, " ", race.rated && this.#ratingLink(race.variant)),
        sealed && h("p", "muted", t("The replays open when both games have ended.")),
      ),
      again: this.#againButton(view),
      house: you && this.#houseOffer(race),
    };
  }

  /** @param {RaceView} view */
  #fetch({ race, you }) {
    if (you && race.rated && !this.#ratingAsked) {
      this.#ratingAsked = true;
      get(`/ratings/${race.variant}?limit=1`, this.#signal).then(
        (/** @type {RatingPage} */ page) => {
          this.#rating = page.your_rating ?? undefined;
          this.#changed();
        },
        () => {},
      );
    }
    if (you && isWaitingRun(race) && !this.#lobbyAsked) {
      this.#lobbyAsked = true;
      whenNobodyPlays(() => {
        this.#nobodyPlays = true;
        this.#changed();
      }, this.#signal);
    }
  }

  /** @param {string} variant */
  #ratingLink(variant) {
    if (!this.#rating) return null;
    const { rating, provisional } = this.#rating;
    const figure = { rating: String(rating) };
    // Translators: "It" is your rating, in these two.
    const words = provisional
      ? t("It is now {rating}, and provisional.", figure)
      : t("It is now {rating}.", figure);
    return h("a", { href: `/ratings/${variant}` }, words);
  }

  /** @param {RaceView} view */
  #againButton({ race: { variant, pace }, you }) {
    const again = () =>
      you && pace ? raceHouseBot(variant, pace, this.#signal) : waitForRival(variant);
    return you
      ? button(t("Race again"), again, { kind: "primary", icon: "again" })
      : button(tContext("a button that seeks a duel", "Race"), again, {
          kind: "primary",
          icon: "flag",
        });
  }

  /** @param {Race} race */
  #houseOffer(race) {
    const chosen = (/** @type {string} */ pace) => raceHouseBot(race.variant, pace, this.#signal);
    if (race.kind === "house") return houseOffer(t("Or choose the bot's pace."), chosen);
    return (
      isWaitingRun(race) &&
      this.#nobodyPlays &&
      houseOffer(t("Or race the house bot, unrated."), chosen)
    );
  }
}

// A month of one variant's dailies, with the days that the player won. It leads to each day's race.

import { h, render } from "../lib/dom.js";
import { listed } from "../lib/format.js";
import { locale, t, tContext } from "../lib/language.js";
import { get, variantName } from "../net/api.js";
import { now } from "../net/link.js";
import { me } from "../net/session.js";
import { button } from "../ui/controls.js";
import { dayName } from "./words.js";

/** One more than a month can hold, which tells whether there is an earlier one. */
const DAYS_ASKED = 32;
const A_MONDAY = "2024-01-01";

/** The date of a day in the month of `date`, or in one so many after it. @param {string} date */
function dateIn(date, months = 0, number = 1) {
  const instant = new Date(date);
  instant.setUTCMonth(instant.getUTCMonth() + months, number);
  return instant.toISOString().slice(0, 10);
}

/** From Monday to Sunday, which is the week of the weekly tables too. */
function weekdayLetters() {
  const { format } = new Intl.DateTimeFormat(locale, { weekday: "narrow", timeZone: "UTC" });
  return Array.from({ length: 7 }, (_, n) => format(new Date(dateIn(A_MONDAY, 0, n + 1))));
}

export class Calendar {
  element = h("nav", { class: "panel calendar", "aria-label": t("Calendar") });
  /** @type {Profile["days_won"]} */
  #won = {};
  #shown = "";
  #latest = "";
  #turns = 0;
  #variant;
  #dated;
  #signal;

  /** @param {string} variant @param {boolean} dated whether the page is of a fixed day @param {AbortSignal} signal */
  constructor(variant, dated, signal) {
    this.#variant = variant;
    this.#dated = dated;
    this.#signal = signal;
    this.element.hidden = true;
  }

  /** Mark this day, and turn to its month. @param {string} date */
  async show(date) {
    /** @type {[Profile | null, ListedRace[]]} */
    const [profile, [latest]] = await Promise.all([
      me.value && get(`/players/${me.value.id}`, this.#signal),
      this.#dated ? this.#days("limit=1") : [],
    ]);
    [this.#won, this.#shown, this.#latest] = [profile?.days_won ?? {}, date, latest?.date ?? date];
    await this.#turn(dateIn([date, this.#latest].sort()[0]));
  }

  /** @param {string} query @returns {Promise<ListedRace[]>} */
  async #days(query) {
    return (await get(`/daily/${this.#variant}/days?${query}`, this.#signal)).races;
  }

  /** @param {string} first of a month */
  async #turn(first) {
    const [next, turn] = [dateIn(first, 1), ++this.#turns];
    const races = await this.#days(`before=${next}&limit=${DAYS_ASKED}`);
    if (turn !== this.#turns) return;
    const earlier = races.find(({ date }) => date && date < first)?.date;
    const dates = Array.from({ length: 31 }, (_, n) => dateIn(first, 0, n + 1));
    const title = new Date(first).toLocaleDateString(locale, {
      month: "long",
      year: "numeric",
      timeZone: "UTC",
    });
    const kind = "bare quiet";
    this.element.hidden = false;
    render(
      this.element,
      h(
        "div",
        "spread",
        h("h2", { "aria-live": "polite" }, title),
        button(t("Earlier month"), () => this.#turn(dateIn(earlier ?? first)), {
          icon: "back",
          kind,
          disabled: !earlier,
        }),
        button(t("Later month"), () => this.#turn(next), {
          icon: "forward",
          kind,
          disabled: next > this.#latest,
        }),
      ),
      h(
        "div",
        "month",
        weekdayLetters().map((letter) => h("small", { "aria-hidden": "true" }, letter)),
        dates.filter((date) => date < next).map((date) => this.#cell(date, races)),
      ),
      h(
        "div",
        "spread wrap key",
        h("span", "", h("i", "won"), tContext("a day whose daily you won", "Won")),
        h("span", "", h("i", "kept"), t("Won another game")),
        this.#dated && h("a", { href: `/daily/${this.#variant}` }, t("Today")),
      ),
    );
  }

  /** @param {string} date @param {ListedRace[]} races */
  #cell(date, races) {
    const number = Number(date.slice(8));
    const style = number === 1 && `grid-column: ${new Date(date).getUTCDay() || 7}`;
    const [race, won = []] = [races.find((one) => one.date === date), this.#won[date]];
    if (!race && !won.length) return h("span", { style, "aria-hidden": "true" }, number);
    const here = won.includes(this.#variant);
    const day = dayName(date, now());
    // Translators: {games} lists the games whose dailies you won on that day.
    const label = won.length
      ? t("{day}: won {games}", { day, games: listed(won.map(variantName)) })
      : day;
    // A page of a fixed day isn't drawn again at midnight, so all of its links keep their dates.
    const query = !this.#dated && now() < (race?.closes_at ?? 0) ? "" : `?date=${date}`;
    return h(
      "a",
      {
        href: `/daily/${race ? this.#variant : won[0]}${query}`,
        class: here ? "won" : won.length > 0 && "kept",
        style,
        title: label,
        "aria-label": label,
        "aria-current": date === this.#shown && "date",
      },
      number,
    );
  }
}

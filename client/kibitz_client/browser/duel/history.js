// A player's rating in one variant, for their profile: its chart, and the latest duels behind it.

import { h } from "../lib/dom.js";
import { moment, number } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { get, variantName } from "../net/api.js";
import { labelledChart } from "../ui/chart.js";
import { nameOf } from "../ui/names.js";
import { figures, headingRow, linkRow } from "../ui/parts.js";
import { changeMark } from "./players.js";
import { stillNeeded } from "./words.js";

const DUELS_LISTED = 5;
/** The rating axis begins and ends at multiples of this. */
const STEP = 50;

/** @param {RatedDuel[]} latestFirst */
function ratingChart(latestFirst) {
  const duels = [...latestFirst].reverse();
  const ratings = [duels[0].rating - duels[0].change, ...duels.map(({ rating }) => rating)];
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const bottom = STEP * Math.floor(lowest / STEP);
  const top = Math.max(bottom + STEP, STEP * Math.ceil(highest / STEP));
  const points = ratings.map((rating, at) => [
    at / duels.length,
    (rating - bottom) / (top - bottom),
  ]);
  return labelledChart([{ kind: "rating-line", points }], {
    up: [top, (top + bottom) / 2, bottom],
    along: [
      tPlural({ one: "{n} duel ago", other: "{n} duels ago" }, duels.length),
      tContext("the end of a chart's time axis", "Now"),
    ],
    spoken: tPlural(
      {
        one: "Over the last {n} duel, the rating went from {first} to {last}. Its lowest was {lowest}, and its highest {highest}.",
        other:
          "Over the last {n} duels, the rating went from {first} to {last}. Its lowest was {lowest}, and its highest {highest}.",
      },
      duels.length,
      {
        first: String(ratings[0]),
        last: String(ratings.at(-1)),
        lowest: String(lowest),
        highest: String(highest),
      },
    ),
  });
}

/** @param {RatedDuel} duel */
function duelRow({ race, at, rival, rating, change }) {
  const figure = h("span", "rating", rating);
  return linkRow(`/race/${race}`, nameOf(rival), [moment(at)], changeMark(change), figure);
}

/** @param {string} player @param {string} variant @param {Rating} rating @param {AbortSignal} signal */
export async function ratingPanel(player, variant, rating, signal) {
  /** @type {RatingHistory} */
  const { duels } = await get(`/players/${player}/ratings/${variant}`, signal);
  const table = h("a", { href: `/ratings/${variant}` }, t("All ratings"));
  return h(
    "section",
    "panel rated",
    headingRow(t("{game} rating", { game: variantName(variant) }), table),
    figures({
      [rating.provisional ? t("Provisional rating") : t("Rating")]: rating.rating,
      [t("Rated duels")]: number(rating.duels),
    }),
    rating.provisional && h("p", "muted", stillNeeded(rating)),
    duels.length > 0 && [
      ratingChart(duels),
      h("h3", "", t("Latest duels")),
      h("div", "rows", duels.slice(0, DUELS_LISTED).map(duelRow)),
    ],
  );
}

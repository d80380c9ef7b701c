// The links between the dailies' pages: to another game or level, and to a day, week or month.

import { families, levelsOf, usualLevel } from "../deal/variants.js";
import { h } from "../lib/dom.js";
import { tContext } from "../lib/language.js";
import { variantOf } from "../net/api.js";

const SPANS = {
  day: tContext("a tab for that period's table", "Day"),
  week: tContext("a tab for that period's table", "Week"),
  month: tContext("a tab for that period's table", "Month"),
};

/**
 * A week or a month takes its date as `of`, since a link with `date` is previewed as one day's race.
 * @param {string} variant
 * @param {string} span
 * @param {string | null} [date] none for the present one
 */
export function addressOf(variant, span, date) {
  const [path, field] = span === "day" ? [variant, "date"] : [`${variant}/${span}`, "of"];
  return date ? `/daily/${path}?${field}=${encodeURIComponent(date)}` : `/daily/${path}`;
}

/** @param {string} label @param {string[][]} options each a value and its caption @param {string} shown @param {(value: string) => string} address */
function tabs(label, options, shown, address) {
  return h(
    "nav",
    { class: "tabs", "aria-label": label },
    options.map(([value, caption]) =>
      h("a", { href: address(value), "aria-current": value === shown && "page" }, caption),
    ),
  );
}

/** @param {string} variant @param {string} span @param {string | null} date */
export function variantTabs(variant, span, date) {
  const { family } = variantOf(variant);
  const address = (/** @type {string} */ id) => addressOf(id, span, date);
  const games = families().map((one) => [one === family ? variant : usualLevel(one), one]);
  const levels = levelsOf(family).map(({ id, level, name }) => [id, level ?? name]);
  return h(
    "div",
    "spread wrap",
    tabs(tContext("kinds of solitaire", "Games"), games, variant, address),
    levels.length > 1 &&
      tabs(tContext("a game's levels of difficulty", "Levels"), levels, variant, address),
  );
}

/** @param {string} variant @param {string} span @param {string | null} date */
export function spanTabs(variant, span, date) {
  return tabs(tContext("tables of standings", "Tables"), Object.entries(SPANS), span, (one) =>
    addressOf(variant, one, date),
  );
}

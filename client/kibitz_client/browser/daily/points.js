// The days of a week or a month, and what is said of their points. It needs no page.

import { ordinal } from "../lib/format.js";
import { locale, t, tPlural } from "../lib/language.js";

const DAY_MS = 86_400_000;

/** The date so many days after another. @param {string} date @param {number} days */
export function daysAfter(date, days) {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** The indexes of the days that don't count, which are the lowest. Of equal days, the later go first. @param {(number | null)[]} days @param {number} counted */
export function droppedDays(days, counted) {
  const played = days.flatMap((points, index) => (points === null ? [] : { points, index }));
  return played
    .sort((a, b) => b.points - a.points)
    .slice(counted)
    .map(({ index }) => index);
}

/** `3 – 9 June 2030`, or `June 2030`. @param {PeriodPage} page */
export function periodName({ period, first, last }) {
  const dates = new Intl.DateTimeFormat(locale, {
    day: period === "week" ? "numeric" : undefined,
    month: "long",
    year: "numeric",
    timeZone: "UTC",
  });
  return dates.formatRange(new Date(first), new Date(last));
}

/** @param {PeriodPage} page @param {boolean} bots whether the page is of the bots' table */
export function ownPoints({ you, total, scored }, bots) {
  if (!you) return scored.length ? t("You have no points in this table.") : "";
  const standing = { place: ordinal(you.rank), field: total };
  return you.player.bot === bots && total > 1
    ? tPlural(
        {
          one: "You are {place} of {field}, with {n} point.",
          other: "You are {place} of {field}, with {n} points.",
        },
        you.points,
        standing,
      )
    : tPlural({ one: "You have {n} point.", other: "You have {n} points." }, you.points);
}

/** @param {PeriodPage} page */
export function howPointsWork({ period, counted }) {
  return [
    t(
      "Each day gives you points for your place. First place gets 100, the middle of the field about 50, and last place at least 1. A game with no move gets none.",
    ),
    period === "week"
      ? tPlural(
          {
            one: "Your best {n} day of the week counts, so a missed or a bad day needn't cost you.",
            other:
              "Your best {n} days of the week count, so a missed or a bad day needn't cost you.",
          },
          counted,
        )
      : tPlural(
          {
            one: "Your best {n} day of the month counts, so a few missed or bad days needn't cost you.",
            other:
              "Your best {n} days of the month count, so a few missed or bad days needn't cost you.",
          },
          counted,
        ),
    t("A day is added once its race has finished."),
  ];
}

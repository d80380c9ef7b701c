// The standings of a week or a month, with each day's points under each name.

import { standingRow, standingsTable, withOwn } from "../contest/standings.js";
import { h } from "../lib/dom.js";
import { day, number } from "../lib/format.js";
import { locale, t, tPlural } from "../lib/language.js";
import { isMe } from "../net/session.js";
import { numbered } from "../ui/names.js";
import { daysAfter, droppedDays } from "./points.js";

/** @param {string} date as it is shown @param {number | null} points @param {boolean} dropped @param {boolean} scored */
function dayInWords(date, points, dropped, scored) {
  if (points === null)
    return scored ? t("{date}: not played", { date }) : t("{date}: not scored", { date });
  return dropped
    ? tPlural({ one: "{date}: {n} point, dropped", other: "{date}: {n} points, dropped" }, points, {
        date,
      })
    : tPlural({ one: "{date}: {n} point", other: "{date}: {n} points" }, points, { date });
}

/** @param {string} date @param {number | null} points @param {boolean} dropped @param {PeriodPage} page */
function dayCell(date, points, dropped, { period, scored }) {
  const label = new Date(date).toLocaleDateString(locale, {
    ...(period === "week" ? { weekday: "short" } : { day: "numeric" }),
    timeZone: "UTC",
  });
  const played = points !== null;
  const shown = played ? number(points) : scored.includes(date) && "–";
  const spoken = dayInWords(day(date), points, dropped, scored.includes(date));
  const unspoken = { "aria-hidden": "true" };
  return h(
    "li",
    { class: played && (dropped ? "dropped" : "counted"), title: spoken },
    h("small", unspoken, label),
    h(dropped ? "s" : "span", unspoken, shown),
    h("span", "unseen", spoken),
  );
}

/** A month lists only the days scored so far. On a phone it takes several lines, so other players' days are folded away. @param {PeriodStanding} standing @param {PeriodPage} page */
function dayList({ player, days }, page) {
  const dropped = droppedDays(days, page.counted);
  const cells = days.map((points, index) => {
    const date = daysAfter(page.first, index);
    const shown = page.period === "week" || points !== null || page.scored.includes(date);
    return shown && dayCell(date, points, dropped.includes(index), page);
  });
  const list = h("ol", "day-points", cells);
  if (page.period === "week") return list;
  const open = isMe(player) || matchMedia("(min-width: 800px)").matches;
  const played = days.filter((points) => points !== null).length;
  const summary = tPlural({ one: "{n} day played", other: "{n} days played" }, played);
  return h("details", { open }, h("summary", "", summary), list);
}

/** @param {PeriodPage} page @param {boolean} bots whether the page is of the bots' table */
export function periodTable(page, bots) {
  const { standings, you } = page;
  const shown = you && you.player.bot === bots ? withOwn(standings, you) : standings;
  const players = shown.map(({ player }) => player);
  const rows = shown.flatMap((one) => [
    standingRow(
      { ...one, ...numbered(one.player, players) },
      { rank: one.rank, scored: one.points > 0, note: one === you && h("small", "you", t("You")) },
      h("td", "number strong", number(one.points)),
    ),
    h("tr", one === you ? "by-day mine" : "by-day", h("td", { colspan: 3 }, dayList(one, page))),
  ]);
  return standingsTable("standings", [["number", t("Points")]], rows);
}

// /daily/{variant}/week and /month, with ?of=&page=&bots=: the points from a variant's dailies.

import { PAGE } from "../contest/standings.js";
import { periodTable } from "../daily/period-table.js";
import { daysAfter, howPointsWork, ownPoints, periodName } from "../daily/points.js";
import { addressOf, spanTabs, variantTabs } from "../daily/tabs.js";
import { h } from "../lib/dom.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { get, variantOf } from "../net/api.js";
import { button } from "../ui/controls.js";
import { headingRow, panel } from "../ui/parts.js";
import { go, setTitle } from "../ui/router.js";

/** @type {Record<string, Record<"title" | "earlier" | "later" | "present" | "future", string>>} */
const WORDS = {
  week: {
    title: t("The week's table"),
    earlier: t("Earlier week"),
    later: t("Later week"),
    present: t("This week"),
    future: t("This week hasn't begun."),
  },
  month: {
    title: t("The month's table"),
    earlier: t("Earlier month"),
    later: t("Later month"),
    present: t("This month"),
    future: t("This month hasn't begun."),
  },
};
const KEY = t("A day that is struck out is dropped. A dash is a day that wasn't played.");

/** This page's address, at another page of its table or at its other table. @param {number} number @param {boolean} bots */
function turnedTo(number, bots) {
  const address = new URL(location.href);
  const fields = { page: number > 1 && number, bots };
  for (const [name, value] of Object.entries(fields))
    if (value) address.searchParams.set(name, String(value));
    else address.searchParams.delete(name);
  return address.href;
}

/** @param {PeriodPage} page @param {PeriodPage} present @param {boolean} bots */
function whyEmpty({ period, first, scored }, present, bots) {
  if (first > present.first) return WORDS[period].future;
  if (first === present.first && !scored.length)
    return t("No day has been added yet. The first points come when today's race has finished.");
  return bots ? t("No bot is on this table.") : t("Nobody is on this table.");
}

/** @param {PeriodPage} page @param {PeriodPage} present @param {string | null | undefined} earlier the date of the last daily before it */
function periodButtons({ variant, period, first, last }, present, earlier) {
  const [words, kind] = [WORDS[period], "ghostly"];
  const address = (/** @type {string | null} */ date) => addressOf(variant, period, date);
  return h(
    "div",
    "buttons",
    button(t("Today's race"), `/daily/${variant}`, { kind: "primary", icon: "calendar" }),
    earlier && button(words.earlier, address(earlier), { kind, icon: "back" }),
    daysAfter(last, 1) < present.first &&
      button(words.later, address(daysAfter(last, 1)), { kind, icon: "forward" }),
    first !== present.first && button(words.present, address(null), { kind }),
  );
}

/** @param {PeriodPage} page @param {number} number of the page @param {boolean} bots */
function pageButtons({ total }, number, bots) {
  const kind = "small";
  return h(
    "div",
    "buttons",
    number > 1 &&
      button(tContext("the page of better ranks", "Higher"), turnedTo(number - 1, bots), {
        kind,
        icon: "back",
      }),
    number * PAGE < total &&
      button(tContext("the page of worse ranks", "Lower"), turnedTo(number + 1, bots), {
        kind,
        icon: "forward",
      }),
    button(bots ? t("Show people") : t("Show bots"), turnedTo(1, !bots), { kind }),
  );
}

/** @param {import("../ui/router.js").Visit} visit */
export async function periodPage({ root, id, query, signal }) {
  const { name } = variantOf(id);
  const period = location.pathname.split("/")[3];
  const [date, bots] = [query.get("of"), query.get("bots") === "true"];
  const number = Math.max(1, Number.parseInt(query.get("page") ?? "", 10) || 1);
  const path = `/daily/${id}/${period}`;
  const rows = `offset=${PAGE * (number - 1)}&limit=${PAGE}&bots=${bots}`;
  /** @type {PeriodPage} */
  const page = await get(`${path}?${rows}&date=${encodeURIComponent(date ?? "")}`, signal);
  if (number > 1 && !page.standings.length) return go(turnedTo(1, bots), "replace");
  /** @type {[PeriodPage, {races: ListedRace[]}]} */
  const [present, { races: before }] = await Promise.all([
    date ? get(`${path}?limit=0`, signal) : page,
    get(`/daily/${id}/days?before=${page.first}&limit=1`, signal),
  ]);
  const own = ownPoints(page, bots);
  setTitle(t("Daily {game}: {dates}", { game: name, dates: periodName(page) }));
  root.replaceChildren(
    h(
      "div",
      "page period",
      variantTabs(id, period, date),
      h(
        "section",
        "banner felt",
        h("p", "eyebrow", `${WORDS[period].title} · ${periodName(page)}`),
        h("h1", "", name),
        own && h("p", "", own),
        periodButtons(page, present, before[0]?.date),
      ),
      h(
        "section",
        "panel whole-names",
        headingRow(
          bots
            ? tPlural({ one: "{n} bot", other: "{n} bots" }, page.total)
            : tPlural({ one: "{n} player", other: "{n} players" }, page.total),
          spanTabs(id, period, date),
        ),
        page.total
          ? [periodTable(page, bots), h("small", "muted", KEY)]
          : h("p", "empty", whyEmpty(page, present, bots)),
        pageButtons(page, number, bots),
      ),
      panel(
        t("How points work"),
        howPointsWork(page).map((words) => h("p", "", words)),
      ),
    ),
  );
}

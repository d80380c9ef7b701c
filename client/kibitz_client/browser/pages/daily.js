// /daily/{variant}?date=&by=: one day's race and its leaderboard, with the result of the player who
// shared the link.

import { fan } from "../board/fan.js";
import { PAGE } from "../contest/standings.js";
import { DailyBanner, todayButton } from "../daily/banner.js";
import { Calendar } from "../daily/calendar.js";
import { Leaderboard } from "../daily/leaderboard.js";
import { spanTabs, variantTabs } from "../daily/tabs.js";
import { dayName } from "../daily/words.js";
import { rememberLevel } from "../deal/variants.js";
import { h, render } from "../lib/dom.js";
import { appointment } from "../lib/format.js";
import { t } from "../lib/language.js";
import { featured, get, variantOf } from "../net/api.js";
import { races } from "../net/contests.js";
import { followDaily } from "../net/days.js";
import { now } from "../net/link.js";
import { Refusal } from "../net/refusal.js";
import { headingRow } from "../ui/parts.js";
import { go, refresh, setTitle } from "../ui/router.js";

const DAY_MS = 86_400_000;

/** Why a date has no race. @param {string} date @param {Race} today */
function whyNoRace(date, today) {
  const ahead = Date.parse(date) - Date.parse(today.date ?? "");
  if (ahead <= 0) return t("This game had no race on that day.");
  return ahead > DAY_MS
    ? t("This day's race hasn't begun.")
    : t("This day's race begins on {when}, your time.", {
        when: appointment(today.closes_at ?? 0),
      });
}

/** Say why a date has no race, and load the page again if it gets one. @param {import("../ui/router.js").Visit} visit @param {string} date @param {DailyBanner} banner */
function showNoRace({ id, signal, failed }, date, banner) {
  let awaited = false;
  /** @param {RaceView} view */
  function changed({ race }) {
    const today = race.date ?? "";
    if (awaited && today >= date) return refresh();
    awaited = today < date;
    render(banner.words, h("p", "", whyNoRace(date, race)));
  }
  render(banner.words, h("p", "", t("This game has no race on that day.")));
  render(banner.buttons, todayButton(id));
  // Any daily tells today's date, and the featured one is the likeliest to have been dealt.
  followDaily(featured, 0, { changed, failed }, signal);
}

/** @param {import("../ui/router.js").Visit} visit */
export async function dailyPage(visit) {
  const { root, id, query, signal, failed } = visit;
  const { name } = variantOf(id);
  rememberLevel(id);
  const date = query.get("date");
  const when = h("p", "eyebrow", t("Daily race"));
  const banner = new DailyBanner(query.get("by"), signal);
  const calendar = new Calendar(id, Boolean(date), signal);
  const standings = new Leaderboard(signal);
  const heading = headingRow(t("Leaderboard"), spanTabs(id, "day", date));
  const leaderboard = h("section", "panel", heading, standings.element);
  let shownRace = "";
  setTitle(t("Daily {game}", { game: name }));
  root.replaceChildren(
    h(
      "div",
      "page",
      variantTabs(id, "day", date),
      h("section", "banner felt", when, h("h1", "", name), banner.element, fan(id, "full")),
      h("div", "columns days", calendar.element, leaderboard),
    ),
  );

  /** @param {string} shown */
  function showDay(shown) {
    render(when, `${t("Daily race")} · ${dayName(shown, now())}`);
    calendar.show(shown).catch(failed);
  }
  /** @param {RaceView} view */
  function changed(view) {
    const { race, you } = view;
    if (!date && you && !you.outcome) return go(`/game/${you.game}`, "replace");
    if (race.id !== shownRace) showDay(race.date ?? "");
    shownRace = race.id;
    banner.show(view);
    standings.show(view);
  }

  if (!date) return followDaily(id, PAGE, { changed, failed }, signal);
  try {
    /** @type {RacePage} */
    const { race } = await get(`/daily/${id}?limit=1&date=${encodeURIComponent(date)}`, signal);
    races.follow(race.id, PAGE, { changed, failed }, signal);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "not_found")) throw error;
    showDay(date);
    showNoRace(visit, date, banner);
    render(standings.element, h("p", "empty", t("There is no leaderboard for this day.")));
  }
}

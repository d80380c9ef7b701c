// /daily/{variant}?date=: one day's race and its leaderboard.

import { fan } from "../board/fan.js";
import { join } from "../contest/banner.js";
import { NameField } from "../contest/name-field.js";
import { PAGE } from "../contest/standings.js";
import { Calendar } from "../daily/calendar.js";
import { families, levelsOf, rememberLevel, usualLevel } from "../deal/variants.js";
import { rulesDialog } from "../help/dialogs.js";
import { h, render } from "../lib/dom.js";
import { clock, day, span } from "../lib/format.js";
import { every } from "../lib/signals.js";
import { get, variantOf } from "../net/api.js";
import { races } from "../net/contests.js";
import { followDaily } from "../net/days.js";
import { now } from "../net/link.js";
import { Refusal } from "../net/refusal.js";
import { dealButtons, RaceStandings } from "../race/standings.js";
import { assistance, isOver, placeIn, resultOf } from "../race/words.js";
import { button } from "../ui/controls.js";
import { figures, panel } from "../ui/parts.js";
import { go, setTitle } from "../ui/router.js";

/** @param {Race} race */
function timeToEnter({ closes_at }) {
  return (closes_at ?? 0) - now();
}

/** @param {RaceView} view */
function mayEnter({ race, you, barred }) {
  return !you && !barred && timeToEnter(race) > 0;
}

/** A game begun just before midnight gets its whole time, and nothing is revealed until then. @param {Race} race */
function revealAt({ closes_at, time_limit_ms }) {
  return (closes_at ?? 0) + time_limit_ms;
}

/** @param {Race} race */
function whenRevealed(race) {
  const time = new Date(revealAt(race)).toLocaleTimeString("en-GB", { timeStyle: "short" });
  return `The deal and its solution come at ${time}, your time.`;
}

/** @param {RaceView} view */
function situation({ race, you, barred }) {
  const left = timeToEnter(race);
  let words = `One deal for everyone, proven winnable. You get one attempt and ${span(race.time_limit_ms)}; the fastest win without hints leads.`;
  if (isOver(race)) words = "This day's race is over, and its deal is open to all.";
  else if (you)
    words = you.outcome ? "That was your attempt for the day." : "Your clock is running.";
  else if (barred) words = barred;
  else if (left <= 0) words = "Entries have closed, and the last games are being played.";
  const awaited = !isOver(race) && (left <= 0 || you?.outcome);
  return [
    h("p", "", words, awaited && ` ${whenRevealed(race)}`),
    figures({
      Players: race.ranked,
      ...(left > 0 && { "Next daily in": clock(left) }),
      ...(awaited && left <= 0 && { "Solution in": clock(revealAt(race) - now()) }),
      ...(you?.outcome && {
        "Your result": resultOf(you),
        "Your place": placeIn(race, you),
      }),
    }),
    you && assistance(you, race),
  ];
}

/** @param {RaceView} view @param {NameField} naming @param {AbortSignal} signal */
function choices(view, naming, signal) {
  const { race, you } = view;
  const enter = () => join(races, race.id, naming, signal);
  return [
    mayEnter(view) &&
      button("Play: start the clock", enter, { kind: "primary large", icon: "play" }),
    you &&
      button(you.outcome ? "Replay your game" : "Back to your game", `/game/${you.game}`, {
        kind: "primary",
      }),
    ...(isOver(race) ? dealButtons(race, signal) : []),
    button("Rules", () => rulesDialog(variantOf(race.variant)), { kind: "ghostly", icon: "help" }),
  ];
}

/** @param {string} label @param {string[][]} links each a variant and its caption @param {string} shown @param {string | null} date */
function tabs(label, links, shown, date) {
  const query = date ? `?${new URLSearchParams({ date })}` : "";
  return h(
    "nav",
    { class: "tabs", "aria-label": label },
    links.map(([id, caption]) =>
      h("a", { href: `/daily/${id}${query}`, "aria-current": id === shown && "page" }, caption),
    ),
  );
}

/** @param {import("../ui/router.js").Visit} visit */
export async function dailyPage({ root, id, query, signal, failed }) {
  const { name, family } = variantOf(id);
  const levels = levelsOf(family);
  rememberLevel(id);
  const date = query.get("date");
  const [when, words, buttons] = [
    h("p", "eyebrow", "Daily race"),
    h("div", "stack", h("p", "", "Finding a winnable deal…")),
    h("div", "buttons"),
  ];
  const calendar = new Calendar(id, Boolean(date), signal);
  const standings = new RaceStandings(signal);
  const leaderboard = panel("Leaderboard", standings.element);
  const naming = new NameField();
  naming.offer(false);
  /** @type {RaceView | null} */
  let latest = null;
  setTitle(`Daily ${name}`);
  root.replaceChildren(
    h(
      "div",
      "page",
      h(
        "div",
        "spread wrap",
        tabs(
          "Games",
          families().map((one) => [usualLevel(one), one]),
          id,
          date,
        ),
        levels.length > 1 &&
          tabs(
            "Levels",
            levels.map((one) => [one.id, one.level ?? one.name]),
            id,
            date,
          ),
      ),
      h(
        "section",
        "banner felt",
        when,
        h("h1", "", name),
        words,
        naming.element,
        buttons,
        fan(id, "full"),
      ),
      h("div", "columns days", calendar.element, leaderboard),
    ),
  );

  function draw() {
    if (!latest) return;
    render(words, situation(latest));
    naming.offer(mayEnter(latest));
    render(buttons, choices(latest, naming, signal));
  }
  every(500, draw, signal);
  /** @param {string} shown */
  function showDay(shown) {
    render(when, `Daily race · ${day(shown)}`);
    calendar.show(shown).catch(failed);
  }
  /** @param {RaceView} view */
  function changed(view) {
    const { race, you } = view;
    if (!date && you && !you.outcome) return go(`/game/${you.game}`, "replace");
    if (race.id !== latest?.race.id) showDay(race.date ?? "");
    latest = view;
    draw();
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
    render(words, h("p", "", "This game has no race on that day."));
    render(buttons, button("Today's race", `/daily/${id}`, { kind: "primary" }));
    render(leaderboard, h("h2", "", "Leaderboard"), h("p", "empty", "Nobody played."));
  }
}

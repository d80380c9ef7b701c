// /daily/{variant}?date=: one day's race and its leaderboard.

import { h, render } from "../lib/dom.js";
import { clock, count, day, ordinal, span } from "../lib/format.js";
import { every } from "../lib/signals.js";
import { get, variantOf } from "../net/api.js";
import { followDaily } from "../net/days.js";
import { now } from "../net/link.js";
import { followRace, joinRace } from "../net/races.js";
import { dealButtons, PAGE, Standings } from "../race/standings.js";
import { assistance, boardSize, isOver, raceAddress, resultOf } from "../race/words.js";
import { rulesDialog } from "../table/dialogs.js";
import { button } from "../ui/controls.js";
import { families, levelsOf, rememberLevel, usualLevel } from "../ui/games.js";
import { NameField } from "../ui/naming.js";
import { fan, figures, panel } from "../ui/parts.js";
import { entitle, go } from "../ui/router.js";
import { sitDown } from "../ui/start.js";

const DAYS_LISTED = 10;

/** @param {Race} race */
function timeToEnter({ closes_at }) {
  return (closes_at ?? 0) - now();
}

/** @param {RaceView} view */
function mayEnter({ race, you, barred }) {
  return !you && !barred && timeToEnter(race) > 0;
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
  return [
    h("p", "", words),
    figures({
      Players: race.ranked,
      ...(left > 0 && { "Next daily in": clock(left) }),
      ...(you?.outcome && {
        "Your result": resultOf(you),
        "Your place": `${ordinal(you.rank)} of ${boardSize(race, you.player.bot)}`,
      }),
    }),
    you && assistance(you),
  ];
}

/** @param {RaceView} view @param {NameField} naming @param {AbortSignal} signal */
function choices(view, naming, signal) {
  const { race, you } = view;
  async function enter() {
    const game = (await naming.save(signal)) && (await joinRace(race.id, signal));
    if (game) sitDown(game, "replace");
  }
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

/** @param {HTMLElement} list @param {string} variant @param {string | null} shown @param {AbortSignal} signal @param {string | null} [before] */
async function listDays(list, variant, shown, signal, before) {
  /** @type {{races: ListedRace[]}} */
  const { races } = await get(
    `/daily/${variant}/days?limit=${DAYS_LISTED}${before ? `&before=${before}` : ""}`,
    signal,
  );
  list.append(
    ...races.map((race) =>
      h(
        "a",
        { class: "row", href: raceAddress(race), "aria-current": race.date === shown && "page" },
        h("span", "what", day(race.date ?? "", "short")),
        h("span", "muted", count(race.entrants, "entrant")),
      ),
    ),
  );
  if (races.length < DAYS_LISTED) return;
  const more = button(
    "Earlier",
    () => listDays(list, variant, shown, signal, races.at(-1)?.date).then(() => more.remove()),
    { kind: "small" },
  );
  list.append(more);
}

/** @param {string} label @param {string[][]} links each a variant and its caption @param {string} shown */
function tabs(label, links, shown) {
  return h(
    "nav",
    { class: "tabs", "aria-label": label },
    links.map(([id, caption]) =>
      h("a", { href: `/daily/${id}`, "aria-current": id === shown && "page" }, caption),
    ),
  );
}

/** @param {import("../ui/router.js").Visit} visit */
export async function dailyPage({ root, id, query, signal, failed }) {
  const { name, family } = variantOf(id);
  const levels = levelsOf(family);
  rememberLevel(id);
  const date = query.get("date");
  const [when, words, buttons, days] = [
    h("p", "eyebrow", "Daily race"),
    h("div", "stack", h("p", "", "Finding a winnable deal…")),
    h("div", "buttons"),
    h("div", "rows"),
  ];
  const standings = new Standings(signal);
  const naming = new NameField();
  naming.offer(false);
  /** @type {RaceView | null} */
  let latest = null;
  entitle(`Daily ${name}`);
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
        ),
        levels.length > 1 &&
          tabs(
            "Levels",
            levels.map((one) => [one.id, one.level ?? one.name]),
            id,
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
      h("div", "columns uneven", panel("Leaderboard", standings.element), panel("By day", days)),
    ),
  );

  function draw() {
    if (!latest) return;
    render(words, situation(latest));
    naming.offer(mayEnter(latest));
    render(buttons, choices(latest, naming, signal));
  }
  every(500, draw, signal);
  /** @param {RaceView} view */
  function changed(view) {
    const { race, you } = view;
    if (!date && you && !you.outcome) return go(`/game/${you.game}`, "replace");
    if (race.id !== latest?.race.id) {
      render(when, `Daily race · ${day(race.date ?? "")}`);
      render(days);
      listDays(days, id, race.date, signal).catch(failed);
    }
    latest = view;
    draw();
    standings.show(view);
  }

  if (!date) return followDaily(id, PAGE, { changed, failed }, signal);
  /** @type {RacePage} */
  const { race } = await get(`/daily/${id}?limit=1&date=${encodeURIComponent(date)}`, signal);
  followRace(race.id, PAGE, { changed, failed }, signal);
}

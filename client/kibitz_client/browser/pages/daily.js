// /daily/{variant}?date=: one day's race and its leaderboard.

import { h, render } from "../lib/dom.js";
import { clock, count, day, ordinal, span } from "../lib/format.js";
import { every } from "../lib/signals.js";
import { get, variantOf, variants } from "../net/api.js";
import { followRace } from "../net/feeds.js";
import { now } from "../net/link.js";
import { askAsPlayer } from "../net/session.js";
import { rulesDialog } from "../table/dialogs.js";
import { button } from "../ui/controls.js";
import { fan, figures, panel } from "../ui/parts.js";
import { entitle, go } from "../ui/router.js";
import {
  dealButtons,
  isOver,
  raceAddress,
  resultOf,
  STANDINGS_NEEDED,
  Standings,
} from "../ui/standings.js";
import { sitDown } from "../ui/start.js";
import { followDaily } from "./dailies.js";

const DAYS_LISTED = 10;

/** @param {Race} race @param {Standing | null} mine @param {AbortSignal} signal */
function banner(race, mine, signal) {
  const left = (race.closes_at ?? 0) - now();
  const enter = async () => {
    const { game } = await askAsPlayer("race.join", { race: race.id, top: 0 }, signal);
    if (game) sitDown(game, "replace");
  };
  let words = `One deal for everyone, proven winnable. You get one attempt and ${span(race.time_limit_ms)}; the fastest win leads.`;
  if (isOver(race)) words = "This day's race is over, and its deal is open to all.";
  else if (mine)
    words = mine.outcome ? "That was your attempt for the day." : "Your clock is running.";
  else if (left <= 0) words = "Entries have closed, and the last games are being played.";
  return [
    h("p", "", words),
    figures({
      Players: race.entrants,
      ...(left > 0 && { "Next daily in": clock(left) }),
      ...(mine?.outcome && { "Your result": resultOf(mine), "Your place": ordinal(mine.rank) }),
    }),
    h(
      "div",
      "buttons",
      !mine &&
        left > 0 &&
        button("Play: start the clock", enter, { kind: "primary large", icon: "play" }),
      mine &&
        button(mine.outcome ? "Replay your game" : "Back to your game", `/game/${mine.game}`, {
          kind: "primary",
        }),
      isOver(race) && dealButtons(race, signal),
      button("Rules", () => rulesDialog(variantOf(race.variant)), {
        kind: "ghostly",
        icon: "help",
      }),
    ),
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
        h("span", "muted", count(race.entrants, "player")),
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

/** @param {import("../ui/router.js").Visit} visit */
export async function dailyPage({ root, id, query, signal, failed }) {
  const { name } = variantOf(id);
  const date = query.get("date");
  const [when, words, days] = [
    h("p", "eyebrow", "Daily race"),
    h("div", "stack", h("p", "", "Finding a winnable deal…")),
    h("div", "rows"),
  ];
  const standings = new Standings(signal);
  /** @type {[Race, Standing | null] | null} */
  let latest = null;
  entitle(`Daily ${name}`);
  root.replaceChildren(
    h(
      "div",
      "page",
      h(
        "nav",
        { class: "tabs", "aria-label": "Games" },
        variants.map((one) =>
          h("a", { href: `/daily/${one.id}`, "aria-current": one.id === id && "page" }, one.name),
        ),
      ),
      h("section", "banner felt", when, h("h1", "", name), words, fan(id, "full")),
      h("div", "columns uneven", panel("Leaderboard", standings.element), panel("By day", days)),
    ),
  );

  const draw = () => latest && render(words, banner(...latest, signal));
  every(500, draw, signal);
  /** @param {Race} race @param {Standing | null} mine */
  function changed(race, mine) {
    if (!date && mine && !mine.outcome) return go(`/game/${mine.game}`, "replace");
    if (race.id !== latest?.[0].id) {
      render(when, `Daily race · ${day(race.date ?? "")}`);
      render(days);
      listDays(days, id, race.date, signal).catch(failed);
    }
    latest = [race, mine];
    draw();
    standings.show(race, mine);
  }

  if (!date) return followDaily(id, STANDINGS_NEEDED, { changed, failed }, signal);
  /** @type {RacePage} */
  const { race } = await get(`/daily/${id}?limit=1&date=${encodeURIComponent(date)}`, signal);
  followRace(race.id, STANDINGS_NEEDED, { changed, failed }, signal);
}

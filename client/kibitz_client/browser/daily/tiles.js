// Today's daily races, as the home page lists them.

import { fan } from "../board/fan.js";
import { families, levelChoice, rememberLevel, usualLevel } from "../deal/variants.js";
import { h, render } from "../lib/dom.js";
import { clock, count, ordinal } from "../lib/format.js";
import { every, restartable } from "../lib/signals.js";
import { followDaily } from "../net/days.js";
import { now } from "../net/link.js";
import { cleanLeader, resultOf } from "../race/words.js";
import { icon } from "../ui/icons.js";
import { headingRow } from "../ui/parts.js";

/** @param {RaceView} view */
function status({ you, barred }) {
  if (!you) return barred ?? "Enter today's race";
  if (!you.outcome) return "Your clock is running";
  if (!you.moves) return resultOf(you);
  return `${resultOf(you)}${you.assisted ? ", assisted" : ""} · ${ordinal(you.rank)}`;
}

/** @param {RaceView} view */
function summary(view) {
  const best = cleanLeader(view.race);
  return [
    h("small", "", count(view.race.ranked, "player"), best && ` · best ${resultOf(best)}`),
    h("span", "call", status(view)),
  ];
}

/**
 * A game's tile, which follows the daily of only the level chosen on it.
 * @param {string} family
 * @param {(race: Race) => void} heard
 * @param {AbortSignal} signal
 */
function tile(family, heard, signal) {
  const words = h("span", "what");
  const link = h("a", "", fan(usualLevel(family), "compact"), words);
  const followAfresh = restartable(signal);
  /** @type {RaceView | null} */
  let latest = null;

  // This also runs on a timer, so that yesterday's race goes at midnight even if today's is late.
  function draw() {
    const today = latest && now() < (latest.race.closes_at ?? 0) && summary(latest);
    render(words, h("strong", "", family), today || h("small", "", "Finding a winnable deal…"));
  }

  /** @param {RaceView} view */
  function changed(view) {
    latest = view;
    heard(view.race);
    draw();
  }

  /** @param {string} variant */
  function follow(variant) {
    const following = followAfresh();
    latest = null;
    link.href = `/daily/${variant}`;
    followDaily(variant, 1, { changed }, following);
    every(500, draw, following);
  }

  follow(usualLevel(family));
  const levels = levelChoice(`Level of ${family}`, usualLevel(family), (variant) => {
    rememberLevel(variant);
    follow(variant);
  });
  return h("div", "panel tile", link, levels);
}

/** @param {AbortSignal} signal */
export function todaysDailies(signal) {
  const [streak, next] = [h("span", "streak"), h("span", "muted")];
  let closesAt = 0;
  const heard = (/** @type {Race} */ race) => {
    closesAt = race.closes_at ?? 0;
  };
  const tiles = families().map((family) => tile(family, heard, signal));
  every(500, () => render(next, closesAt > now() && `Next in ${clock(closesAt - now())}`), signal);

  /** @param {number} days */
  const showStreak = (days) =>
    render(streak, icon("flame"), days ? `${days}-day streak` : "No streak yet");
  showStreak(0);
  const heading = headingRow("Today's dailies", h("div", "buttons", streak, next), "spread wrap");
  return { element: h("section", "stack", heading, h("div", "tiles", tiles)), showStreak };
}

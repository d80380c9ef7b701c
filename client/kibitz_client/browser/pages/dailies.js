// Today's daily races, as the home page lists them.

import { h, render } from "../lib/dom.js";
import { clock, count, ordinal } from "../lib/format.js";
import { every } from "../lib/signals.js";
import { variants } from "../net/api.js";
import { followDaily } from "../net/days.js";
import { now } from "../net/link.js";
import { cleanLeader, resultOf } from "../race/words.js";
import { icon } from "../ui/icons.js";
import { fan } from "../ui/parts.js";

/** @param {RaceView} view */
function status({ you, barred }) {
  if (!you) return barred ?? "Enter today's race";
  if (!you.outcome) return "Your clock is running";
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

/** @param {AbortSignal} signal */
export function todaysDailies(signal) {
  const [streak, next] = [h("span", "streak"), h("span", "muted")];
  let closesAt = 0;
  const tiles = variants.map(({ id, name }) => {
    const words = h("span", "what");
    /** @type {RaceView | null} */
    let latest = null;
    // Drawn by the clock too, so that yesterday's goes at midnight even if today's is slow to come.
    function draw() {
      const today = latest && now() < (latest.race.closes_at ?? 0) && summary(latest);
      render(words, h("strong", "", name), today || h("small", "", "Finding a winnable deal…"));
    }
    /** @param {RaceView} view */
    function changed(view) {
      latest = view;
      closesAt = view.race.closes_at ?? 0;
      draw();
    }
    followDaily(id, 1, { changed, failed() {} }, signal);
    every(500, draw, signal);
    return h("a", { class: "panel tile", href: `/daily/${id}` }, fan(id, "compact"), words);
  });
  every(500, () => render(next, closesAt > now() && `Next in ${clock(closesAt - now())}`), signal);

  /** @param {number} days */
  const showStreak = (days) =>
    render(streak, icon("flame"), days ? `${days}-day streak` : "No streak yet");
  showStreak(0);
  const heading = h(
    "div",
    "spread wrap",
    h("h2", "", "Today's dailies"),
    h("div", "buttons", streak, next),
  );
  return { element: h("section", "stack", heading, h("div", "tiles", tiles)), showStreak };
}

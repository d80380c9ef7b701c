// Today's daily races, as the home page lists them.

import { h, render } from "../lib/dom.js";
import { clock, count, ordinal } from "../lib/format.js";
import { every, sleep, within } from "../lib/signals.js";
import { variants } from "../net/api.js";
import { followRace } from "../net/feeds.js";
import { ask, now } from "../net/link.js";
import { icon } from "../ui/icons.js";
import { fan } from "../ui/parts.js";
import { resultOf } from "../ui/standings.js";

/**
 * Follow whichever race is today's, moving on at midnight.
 * @param {string} variant
 * @param {number} top
 * @param {Parameters<typeof followRace>[2]} on
 * @param {AbortSignal} signal
 */
export async function followDaily(variant, top, on, signal) {
  try {
    for (;;) {
      const { race } = await ask("daily", { variant, top: 0 }, signal);
      const today = within(signal);
      followRace(race.id, top, on, today.signal);
      // Short sleeps, because timers stand still while a phone is asleep.
      do await sleep(1000, signal);
      while (now() < (race.closes_at ?? Infinity));
      today.abort();
    }
  } catch (error) {
    on.failed(error);
  }
}

/** @param {Standing | null} mine */
function status(mine) {
  if (!mine) return "Enter today's race";
  return mine.outcome ? `${resultOf(mine)} · ${ordinal(mine.rank)}` : "Your clock is running";
}

/** @param {AbortSignal} signal */
export function todaysDailies(signal) {
  const [streak, next] = [h("span", "streak"), h("span", "muted")];
  let closesAt = 0;
  const tiles = variants.map(({ id, name }) => {
    const words = h(
      "span",
      "what",
      h("strong", "", name),
      h("small", "", "Finding a winnable deal…"),
    );
    followDaily(
      id,
      1,
      {
        changed(race, mine) {
          closesAt = race.closes_at ?? 0;
          const best =
            race.standings[0]?.outcome === "won" ? ` · best ${resultOf(race.standings[0])}` : "";
          render(
            words,
            h("strong", "", name),
            h("small", "", count(race.entrants, "player"), best),
            h("span", "call", status(mine)),
          );
        },
        failed: () => render(words, h("strong", "", name)),
      },
      signal,
    );
    return h("a", { class: "panel tile", href: `/daily/${id}` }, fan(id, "compact"), words);
  });
  every(500, () => render(next, closesAt > 0 && `Next in ${clock(closesAt - now())}`), signal);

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

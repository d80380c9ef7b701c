// A player's recent results in one variant: how many games were won, and how long each win took.

import { h } from "../lib/dom.js";
import { clock, count, moment, percent, verdict } from "../lib/format.js";

const CHARTED = 20;

/** It charts the games that count in the statistics, and gives null if there are none. @param {GameSummary[]} latestFirst */
export function recentResultsChart(latestFirst) {
  const games = latestFirst
    .filter(({ outcome, custom, moves }) => outcome && !custom && moves)
    .slice(0, CHARTED)
    .reverse();
  if (!games.length) return null;
  const times = games.flatMap(({ outcome, elapsed_ms }) =>
    outcome === "won" ? (elapsed_ms ?? 0) : [],
  );
  const [rate, longest] = [times.length / games.length, Math.max(1, ...times)];
  /** @param {GameSummary} game */
  function bar(game) {
    const won = game.outcome === "won";
    return h("span", {
      class: won && "won",
      style: won && `height:${(100 * (game.elapsed_ms ?? 0)) / longest}%`,
      title: `${moment(game.started_at)}: ${verdict(game)}`,
    });
  }
  const spoken = `Oldest first: ${games.map(verdict).join(", ")}`;
  return h(
    "figure",
    "form",
    h(
      "figcaption",
      "spread",
      `Last ${count(games.length, "game")}`,
      h("strong", "", `${percent(rate)} won`),
    ),
    h(
      "span",
      { class: "progress", "aria-hidden": "true" },
      h("span", { style: `width:${100 * rate}%` }),
    ),
    times.length > 0 && [
      h(
        "div",
        { class: "times", role: "img", "aria-label": spoken },
        h("div", "bars", games.map(bar)),
        h("span", "", clock(longest)),
      ),
      h("span", "", "Time of each win, oldest first"),
    ],
  );
}

// A player's recent results in one variant: how many games were won, and how long each win took.

import { h } from "../lib/dom.js";
import { clock, listed, moment, percent, verdict } from "../lib/format.js";
import { t, tPlural } from "../lib/language.js";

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
      title: `${moment(game.started_at)} · ${verdict(game)}`,
    });
  }
  const spoken = t("Oldest first: {results}", { results: listed(games.map(verdict)) });
  return h(
    "figure",
    "form",
    h(
      "figcaption",
      "spread",
      tPlural({ one: "Last {n} game", other: "Last {n} games" }, games.length),
      // Translators: {share} is a percentage of the games played.
      h("strong", "", t("{share} won", { share: percent(rate) })),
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
      h("span", "", t("Time of each win, oldest first")),
    ],
  );
}

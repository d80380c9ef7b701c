// /player/{id}: statistics and recent games.

import { h } from "../lib/dom.js";
import { clock, count, moment, outcomeName } from "../lib/format.js";
import { get, variantName, variants } from "../net/api.js";
import { isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { figures, nameOf, panel, progress } from "../ui/parts.js";
import { entitle } from "../ui/router.js";

/** @param {Variant} variant @param {Stats | undefined} stats */
function statsPanel({ name }, stats) {
  if (!stats?.played) return panel(name, h("p", "muted", "No finished games."));
  const { played, won, best_time_ms, fewest_moves } = stats;
  return panel(
    name,
    figures({
      Played: played,
      Won: `${won} (${Math.round((100 * won) / played)}%)`,
      "Best time": best_time_ms === null ? "–" : clock(best_time_ms),
      "Fewest moves": fewest_moves ?? "–",
    }),
  );
}

/** @param {GameSummary} game */
function gameRow({ id, variant, race, custom, started_at, outcome, elapsed_ms, home, moves }) {
  const notes = [
    moment(started_at),
    count(moves, "move"),
    race && "race",
    custom && "supplied deal",
  ];
  return h(
    "a",
    { class: "row", href: race ? `/game/${id}?race=${race}` : `/game/${id}` },
    h("span", "what", variantName(variant), h("small", "", notes.filter(Boolean).join(" · "))),
    progress(home),
    h(
      "span",
      outcome === "won" ? "verdict strong" : "verdict muted",
      outcome === "won" ? `Won in ${clock(elapsed_ms ?? 0)}` : outcomeName(outcome),
    ),
  );
}

/** @param {import("../ui/router.js").Visit} visit */
export async function playerPage({ root, id, signal }) {
  /** @type {Profile} */
  const { player, stats, streak, best_streak, games } = await get(`/players/${id}`, signal);
  const wins = Object.values(stats).reduce((total, { won }) => total + won, 0);
  entitle(player.name);
  root.replaceChildren(
    h(
      "div",
      "page",
      h(
        "section",
        "banner felt",
        h("p", "eyebrow", "Player"),
        h("h1", "", nameOf(player)),
        figures({
          Wins: wins,
          "Daily streak": count(streak, "day"),
          "Best streak": count(best_streak, "day"),
        }),
        isMe(player) &&
          h("div", "buttons", button("Name and settings", "/me", { kind: "ghostly" })),
      ),
      h(
        "div",
        "tiles stats",
        variants.map((variant) => statsPanel(variant, stats[variant.id])),
      ),
      panel(
        "Recent games",
        h("div", "rows", games.map(gameRow), !games.length && h("p", "empty", "No games yet.")),
      ),
    ),
  );
}

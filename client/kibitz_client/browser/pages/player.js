// /player/{id}: statistics, tournaments, races and recent games.

import { h, render } from "../lib/dom.js";
import { clock, count, moment, verdict } from "../lib/format.js";
import { variantName } from "../net/api.js";
import { followProfile } from "../net/days.js";
import { isMe } from "../net/session.js";
import { playedRaces } from "../race/lists.js";
import { listTournaments } from "../tournament/lists.js";
import { button } from "../ui/controls.js";
import { families, levelsOf } from "../ui/games.js";
import { nameOf } from "../ui/names.js";
import { figures, panel, progress } from "../ui/parts.js";
import { entitle } from "../ui/router.js";

const RACES_LISTED = 10;
const TOURNAMENTS_LISTED = 10;

/** @param {Stats} stats */
function record({ played, won, best_time_ms, fewest_moves }) {
  return figures({
    Played: played,
    Won: `${won} (${Math.round((100 * won) / played)}%)`,
    "Best time": best_time_ms === null ? "–" : clock(best_time_ms),
    "Fewest moves": fewest_moves ?? "–",
  });
}

/** A game's panel, with only the levels that have been played. @param {string} family @param {Profile["stats"]} stats */
function statsPanel(family, stats) {
  const played = levelsOf(family).filter(({ id }) => stats[id]?.played);
  return panel(
    family,
    played.flatMap(({ id, level }) => [level && h("h3", "", level), record(stats[id])]),
    !played.length && h("p", "muted", "No finished games."),
  );
}

/** @param {GameSummary} game */
function gameRow(game) {
  const { id, variant, race, custom, started_at, outcome, home, moves, assisted } = game;
  const notes = [
    moment(started_at),
    count(moves, "move"),
    race && "race",
    custom && "supplied deal",
    assisted && "assisted",
  ];
  return h(
    "a",
    { class: "row", href: `/game/${id}` },
    h("span", "what", variantName(variant), h("small", "", notes.filter(Boolean).join(" · "))),
    progress(home, variant),
    h("span", outcome === "won" ? "verdict strong" : "verdict muted", verdict(game)),
  );
}

/** @param {Profile} profile */
function overview({ player, stats, streak, best_streak }) {
  const wins = Object.values(stats).reduce((total, { won }) => total + won, 0);
  return [
    h("p", "eyebrow", "Player"),
    h("h1", "", nameOf(player)),
    figures({
      Wins: wins,
      "Daily streak": count(streak, "day"),
      "Best streak": count(best_streak, "day"),
    }),
    isMe(player) && h("div", "buttons", button("Name and settings", "/me", { kind: "ghostly" })),
  ];
}

/** @param {import("../ui/router.js").Visit} visit */
export function playerPage({ root, id, signal }) {
  const [banner, tiles, recent] = [
    h("section", "banner felt"),
    h("div", "tiles stats"),
    h("div", "rows"),
  ];
  /** @param {Profile} profile */
  function changed(profile) {
    const { player, stats, games } = profile;
    entitle(player.name);
    render(banner, overview(profile));
    render(
      tiles,
      families().map((family) => statsPanel(family, stats)),
    );
    render(recent, games.map(gameRow), !games.length && h("p", "empty", "No games yet."));
    if (banner.isConnected) return;
    const races = playedRaces("Races", id, RACES_LISTED, signal);
    const tournaments = panel("Tournaments");
    tournaments.hidden = true;
    listTournaments(tournaments, id, TOURNAMENTS_LISTED, signal);
    root.replaceChildren(
      h("div", "page", banner, tiles, tournaments, races, panel("Recent games", recent)),
    );
  }
  return followProfile(id, changed, signal);
}

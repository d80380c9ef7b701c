// /player/{id}: ratings, statistics, tournaments, races and games.

import { families, levelsOf } from "../deal/variants.js";
import { gameChasing } from "../duel/chased.js";
import { liveFollowButton } from "../following/button.js";
import { codeOf } from "../following/namesakes.js";
import { channelAddress, playingNote, watchPlayer } from "../following/playing.js";
import { h, render } from "../lib/dom.js";
import { amountOf, caveat, clock, moment, number, percent, verdict } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { reportButton } from "../moderation/report-button.js";
import { get, variantName, variants } from "../net/api.js";
import { followProfile } from "../net/days.js";
import { isMe, moderator } from "../net/session.js";
import { pagedList } from "../profile/paged-list.js";
import { recentResultsChart } from "../profile/recent-results.js";
import { playedRaces } from "../race/lists.js";
import { listTournaments } from "../tournament/lists.js";
import { button, choice } from "../ui/controls.js";
import { nameOf } from "../ui/names.js";
import { figures, headingRow, linkRow, messagePage, panel, progress } from "../ui/parts.js";
import { refresh, setTitle, styled } from "../ui/router.js";

const GAMES_LISTED = 20;
const GAMES_CHARTED = 200;
const RACES_LISTED = 10;
const TOURNAMENTS_LISTED = 10;

/** @param {Stats} stats */
function record({ played, won, best_time_ms, fewest_moves }) {
  return figures({
    [tContext("a count of games", "Played")]: number(played),
    [tContext("a count of games", "Won")]: `${number(won)} (${percent(won / played)})`,
    [t("Best time")]: best_time_ms === null ? "–" : clock(best_time_ms),
    [t("Fewest moves")]: fewest_moves ?? "–",
  });
}

/** A game's panel, with only the levels that have been played. @param {string} family @param {Profile["stats"]} stats @param {GameSummary[]} games */
function statsPanel(family, stats, games) {
  const played = levelsOf(family).filter(({ id }) => stats[id]?.played);
  return panel(
    family,
    played.flatMap(({ id, level }) => [
      level && h("h3", "", level),
      record(stats[id]),
      recentResultsChart(games.filter(({ variant }) => variant === id)),
    ]),
    !played.length && h("p", "muted", t("No finished games.")),
  );
}

/** @param {GameSummary} game */
function gameRow(game) {
  const { id, variant, race, audience, custom, started_at, outcome, home, moves } = game;
  const notes = [
    moment(started_at),
    tPlural({ one: "{n} move", other: "{n} moves" }, moves),
    race && tContext("a note on a game in a list", "race"),
    custom && t("supplied deal"),
    { link: t("link only"), nobody: tContext("a note on a game in a list", "private") }[audience],
    caveat(game),
  ];
  const result = h("span", outcome === "won" ? "verdict strong" : "verdict muted", verdict(game));
  return linkRow(`/game/${id}`, variantName(variant), notes, progress(home, variant), result);
}

/** @param {Profile} profile */
function overview({ player, stats, streak, best_streak }) {
  const wins = Object.values(stats).reduce((total, { won }) => total + won, 0);
  return [
    h("p", "eyebrow", t("Player #{code}", { code: codeOf(player) })),
    h("h1", "", nameOf(player)),
    figures({
      [tContext("a count of games", "Wins")]: number(wins),
      [t("Daily streak")]: amountOf(streak, "day"),
      [t("Best streak")]: amountOf(best_streak, "day"),
    }),
  ];
}

/** Follow, and the way to the player's channel, which says when they are playing. @param {Player} player @param {AbortSignal} signal */
function actions(player, signal) {
  const channel = h("div", "buttons");
  /** @param {Playing} playing */
  function changed(playing) {
    render(
      channel,
      button(
        playing.game
          ? tContext("a button that leads to a live game", "Watch")
          : tContext("the page that shows whatever a player is playing", "Channel"),
        channelAddress(player),
        {
          kind: "ghostly",
          icon: playing.game ? "eye" : "screen",
        },
      ),
      playing.game && h("p", "strong", playingNote(playing)),
    );
  }
  changed({ player, game: null, race: null });
  /** @type {string | undefined} */
  let name;
  /** A new name may mean a ban, which takes down the titles on this page too. @param {Playing} playing */
  function told(playing) {
    name ??= playing.player.name;
    if (name === playing.player.name) changed(playing);
    else refresh();
  }
  watchPlayer(player.id, { changed: told, failed() {} }, signal); // The link works without it.
  const first = isMe(player)
    ? button(t("Name and settings"), "/me", { kind: "ghostly" })
    : liveFollowButton(player, "primary", signal);
  const file =
    moderator.value &&
    button(tContext("a moderator's button", "Moderate"), `/mod?player=${player.id}`, {
      kind: "ghostly",
    });
  return h("div", "buttons player-actions", first, file, channel);
}

/** All of a player's games, or the unfinished ones, a page at a time. @param {string} player @param {AbortSignal} signal */
function gamesPanel(player, signal) {
  const place = h("div");
  let reload = () => {};
  /** @param {string} which */
  function show(which) {
    const [list, unfinished] = [h("div", "stack"), which === "unfinished"];
    const empty = h("p", "empty", unfinished ? t("No game is unfinished.") : t("No games yet."));
    const draw = (/** @type {GameSummary[]} */ games) =>
      games.length ? games.map(gameRow) : [empty];
    place.replaceChildren(list);
    reload = pagedList(
      list,
      player,
      "games",
      GAMES_LISTED,
      draw,
      signal,
      `&unfinished=${unfinished}`,
    );
  }
  const first = location.hash === "#unfinished" ? "unfinished" : "all";
  const filter = choice(
    tContext("the label of a list's filter", "Show"),
    {
      all: tContext("a filter of a player's games", "All"),
      unfinished: tContext("a filter of a player's games", "Unfinished"),
    },
    first,
    (which) => {
      history.replaceState(null, "", which === "all" ? location.pathname : `#${which}`);
      show(which);
    },
  );
  show(first);
  const download = button(t("Download public games"), `/api/players/${player}/games.jsonl`, {
    icon: "download",
    kind: "small",
    download: "games.jsonl",
  });
  const element = h(
    "section",
    "panel games",
    headingRow(tContext("the games that a player has played", "Games"), filter),
    place,
    h("div", "buttons", download),
  );
  return { element, wanted: first !== "all", reload: () => reload() };
}

/** A panel for each variant in which the player has a rating. @param {Profile} profile @param {AbortSignal} signal */
async function ratingPanels({ player, ratings }, signal) {
  const rated = variants.filter(({ id }) => ratings[id]);
  if (!rated.length) return [];
  const { ratingPanel } = await styled("chart", styled("duel", import("../duel/history.js")));
  return Promise.all(rated.map(({ id }) => ratingPanel(player.id, id, ratings[id], signal)));
}

/** What is shown in place of a profile whose games would tell how the visitor's rival got on. @param {string} game the visitor's own */
function withheldProfile(game) {
  setTitle(t("Your rival"));
  return messagePage(
    h("h1", "", t("You are racing this player's run")),
    h(
      "p",
      "",
      t("Their profile would give away how it ended, so it opens once your game is over."),
    ),
    button(t("Back to your game"), `/game/${game}`, { kind: "primary" }),
  );
}

/** @param {import("../ui/router.js").Visit} visit */
export async function playerPage({ root, id, signal }) {
  const chasing = await gameChasing(id, signal);
  if (signal.aborted) return;
  if (chasing) return root.replaceChildren(withheldProfile(chasing));
  const [about, tiles] = [h("div", "stack whole-names"), h("div", "tiles stats")];
  const [ratings, corner] = [h("div", "tiles rating-panels"), h("div", "report-corner")];
  /** @type {ReturnType<typeof gamesPanel> | undefined} */
  let listed;

  /** @param {Profile} profile */
  async function changed(profile) {
    const { player, stats } = profile;
    /** @type {[{games: GameSummary[]}, HTMLElement[]]} */
    const [{ games }, rated] = await Promise.all([
      get(`/players/${id}/games?limit=${GAMES_CHARTED}`, signal),
      ratingPanels(profile, signal),
    ]);
    if (signal.aborted) return;
    render(ratings, rated);
    setTitle(player.name);
    render(about, overview(profile));
    render(corner, reportButton({ player }));
    render(
      tiles,
      families().map((family) => statsPanel(family, stats, games)),
    );
    if (listed) return listed.reload();
    listed = gamesPanel(id, signal);
    const tournaments = panel(t("Tournaments"));
    tournaments.hidden = true;
    listTournaments(tournaments, id, TOURNAMENTS_LISTED, signal);
    const rest = [ratings, tiles, tournaments, playedRaces(t("Races"), id, RACES_LISTED, signal)];
    const panels = listed.wanted ? [listed.element, ...rest] : [...rest, listed.element];
    const banner = h("section", "banner felt", about, actions(player, signal), corner);
    root.replaceChildren(h("div", "page", banner, panels));
  }
  return followProfile(id, changed, signal);
}

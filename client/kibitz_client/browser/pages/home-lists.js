// The home page below its first screen: whatever is live, and the player's own games and contests.

import { favourite } from "../deal/variants.js";
import { h, render } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { t, tPlural } from "../lib/language.js";
import { every, restartable } from "../lib/signals.js";
import { get, variantName } from "../net/api.js";
import { followProfile } from "../net/days.js";
import { followLobby, LOBBY_ROWS } from "../net/feeds.js";
import { online } from "../net/link.js";
import { me } from "../net/session.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { nameOf } from "../ui/names.js";
import { headingRow, linkRow, progress } from "../ui/parts.js";

/**
 * What the first screen leaves to be filled.
 * @typedef {object} HomePage
 * @property {HTMLElement} below takes the lists, before its foot
 * @property {HTMLElement} unfinished takes the links to the player's unfinished games
 * @property {HTMLElement} waiting takes the rounds that wait for the player
 * @property {(lobby: Lobby) => void} feature
 * @property {(days: number) => void} showStreak
 */

const OWN_RACES = 4;
const OWN_TOURNAMENTS = 4;
const OPEN_TOURNAMENTS_MS = 60_000;
const GAMES_TO_CONTINUE = 3;

/** @param {ListedGame} game */
function gameRow({ id, player, variant, progress: done, watchers }) {
  const crowd = h(
    "span",
    "crowd muted",
    icon("eye"),
    h("span", { "aria-hidden": "true" }, number(watchers)),
    h("span", "unseen", tPlural({ one: "{n} watching", other: "{n} watching" }, watchers)),
  );
  return linkRow(
    `/game/${id}`,
    nameOf(player),
    [variantName(variant)],
    progress(done, variant),
    crowd,
  );
}

/** The latest few unfinished games, and the way to the rest. @param {string} player @param {AbortSignal} signal */
async function continuations(player, signal) {
  /** @type {{games: GameSummary[]}} */
  const { games } = await get(
    `/players/${player}/games?unfinished=true&limit=${GAMES_TO_CONTINUE + 1}`,
    signal,
  );
  return games.map(({ id, variant, moves }, index) =>
    index < GAMES_TO_CONTINUE
      ? h(
          "a",
          { href: `/game/${id}` },
          tPlural(
            { one: "Continue {game} ({n} move)", other: "Continue {game} ({n} moves)" },
            moves,
            { game: variantName(variant) },
          ),
        )
      : h(
          "a",
          { href: `/player/${player}#unfinished`, class: "strong" },
          t("All unfinished games"),
        ),
  );
}

/** It waits for the link before fetching the form, since a browser never retries a failed import. @param {"race" | "tournament"} subject @param {AbortSignal} signal */
function newButton(subject, signal) {
  async function open() {
    await online(signal);
    const form =
      subject === "race"
        ? (await import("../race/form.js")).newRaceDialog
        : (await import("../tournament/form.js")).newTournamentDialog;
    if (!signal.aborted) form();
  }
  const label = subject === "race" ? t("New race") : t("New tournament");
  return button(label, open, { icon: "plus", kind: "small" });
}

/** Gives the function that shows the lobby's races in `list`. @param {HTMLElement} list */
function listingRaces(list) {
  /** @type {Promise<typeof import("../race/lists.js")> | undefined} */
  let lists;
  return async (/** @type {ListedRace[]} */ races) => {
    if (races.length) lists ??= import("../race/lists.js");
    const row = (await lists)?.lobbyRow;
    const none = h(
      "p",
      "empty",
      t("No race is open. Start one and send the link to your friends."),
    );
    render(list, row && races.length ? races.map(row) : none);
  };
}

/** Keep the public tournaments in `panel`. No push tells of them, and what draws them is fetched only once there is one. @param {HTMLElement} panel @param {AbortSignal} signal */
function listOpenTournaments(panel, signal) {
  const nextAttempt = restartable(signal);
  /** @type {Promise<(listed: OpenTournament[]) => void> | undefined} */
  let list;
  async function read() {
    /** @type {OpenTournaments} */
    const { tournaments } = await get("/tournaments", nextAttempt(), false);
    if (tournaments.length)
      list ??= import("../tournament/open-list.js").then(({ openList }) =>
        openList(panel, look, signal),
      );
    (await list)?.(tournaments);
  }
  function look() {
    if (!document.hidden) read().catch(() => {}); // The rest of the page is of use without it.
  }
  every(OPEN_TOURNAMENTS_MS, look, signal);
  document.addEventListener("visibilitychange", look, { signal });
}

/** @param {HomePage} page @param {import("../ui/router.js").Visit} visit */
export async function showLists(page, { signal, failed }) {
  const { below, unfinished, waiting } = page;
  const [games, races] = [h("div", "rows"), h("div", "rows")];
  const raceLinks = h(
    "div",
    "buttons",
    button(t("Ratings"), `/ratings/${favourite()}`, { icon: "chart", kind: "small" }),
    newButton("race", signal),
  );
  const findPlayers = button(t("Find players"), "/players", { icon: "search", kind: "small" });
  const tournaments = h(
    "section",
    "panel",
    headingRow(t("Tournaments"), newButton("tournament", signal)),
    h(
      "p",
      "muted",
      t(
        "Several rounds and one table, from one link: an evening together, or a league over weeks.",
      ),
    ),
  );
  const toJoin = h("section", { class: "panel open-tournaments", hidden: true });
  const lists = h(
    "div",
    "columns",
    h("section", "panel", headingRow(t("Live games"), findPlayers), games),
    h("section", "panel", headingRow(t("Races"), raceLinks), races),
  );
  below.prepend(tournaments, toJoin, lists);

  const showRaces = listingRaces(races);
  /** @param {Lobby} lobby */
  function showLobby(lobby) {
    page.feature(lobby);
    render(
      games,
      lobby.games.map(gameRow),
      !lobby.games.length && h("p", "empty", t("Nobody is playing just now.")),
    );
    showRaces(lobby.races.filter(({ kind }) => kind !== "daily")).catch(failed);
  }
  followLobby(LOBBY_ROWS, { changed: showLobby, failed }, signal);
  listOpenTournaments(toJoin, signal);

  if (!me.value) return;
  const { id } = me.value;
  /** @param {Profile} profile */
  function showOwn({ streak }) {
    page.showStreak(streak);
    continuations(id, signal).then((links) => render(unfinished, links), failed);
  }
  followProfile(id, showOwn, signal).catch(failed);
  const [{ playedRaces }, { listTournaments }, { waitingRuns }, { followingPanel }] =
    await Promise.all([
      import("../race/lists.js"),
      import("../tournament/lists.js"),
      import("../duel/runs.js"),
      import("../following/home.js"),
    ]);
  tournaments.before(followingPanel(signal), waitingRuns(id, signal));
  listTournaments(tournaments, id, OWN_TOURNAMENTS, signal, waiting);
  toJoin.after(playedRaces(t("Your races"), id, OWN_RACES, signal));
}

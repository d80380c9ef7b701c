// /: today's daily, one tap to play, the featured game and whatever is live.

import { miniature } from "../board/miniature.js";
import { featuredDaily } from "../daily/featured.js";
import { play } from "../deal/start.js";
import { families, favourite, levelsOf } from "../deal/variants.js";
import { h, render } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { every, later, restartable, within } from "../lib/signals.js";
import { settings } from "../lib/storage.js";
import { get, variantName, variantOf } from "../net/api.js";
import { audience } from "../net/audience.js";
import { followProfile } from "../net/days.js";
import { bestFirst, followLobby, LOBBY_ROWS } from "../net/feeds.js";
import { online } from "../net/link.js";
import { me, readAudience } from "../net/session.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { nameOf } from "../ui/names.js";
import { headingRow, linkRow, progress } from "../ui/parts.js";
import { styled } from "../ui/router.js";

const OWN_RACES = 4;
const OWN_TOURNAMENTS = 4;
const OPEN_TOURNAMENTS_MS = 60_000;
const IDLE_MS = 1000;
const GAMES_TO_CONTINUE = 3;
const QUIET = "The tables are quiet. Deal a game, and it plays here for everyone.";

/** It waits for the link before fetching, since a browser never retries a failed import. @param {string} variant @param {AbortSignal} signal */
async function race(variant, signal) {
  await online(signal);
  const { waitForRival } = await styled("duel", import("../duel/wait.js"));
  if (signal.aborted) return;
  waitForRival(variant);
  // A live pair's countdown is short, so its page is fetched during the wait.
  import("./race.js").catch(() => {});
}

/** Play, which says what it will deal, Race and Options. @param {AbortSignal} signal */
function playButtons(signal) {
  const place = h("div", "buttons starts");
  function draw() {
    const { proven } = settings.value;
    const { id, name, level } = variantOf(favourite());
    const unsaid = level && !name.toLowerCase().includes(level.toLowerCase());
    const terms = [
      unsaid && level,
      proven ? "Winnable" : "Any shuffle",
      audience.value === "nobody" && "Private",
    ];
    render(
      place,
      button(`Play ${name}`, () => play(id, signal), {
        kind: "primary large",
        icon: "play",
        note: terms.filter(Boolean).join(" · "),
      }),
      button("Race", () => race(id, signal), { kind: "large", icon: "flag", note: "Rated duel" }),
      button("Options", async () => (await import("../deal/options.js")).optionsDialog(), {
        kind: "ghostly",
      }),
    );
  }
  settings.follow(draw, signal);
  audience.listen(draw, signal);
  // Another device may have changed it while this tab was out of sight.
  const look = () => document.hidden || readAudience(signal).catch(() => {});
  document.addEventListener("visibilitychange", look, { signal });
  return place;
}

/** Deal a game, asking its level first if it has several. @param {string} family @param {AbortSignal} signal */
function playFamily(family, signal) {
  const levels = levelsOf(family);
  if (levels.length === 1) return play(levels[0].id, signal);
  dialog(`Play ${family}`, (_, open) =>
    levels.map(({ id, name, level }) =>
      button(level ?? name, () => play(id, open), { kind: "large" }),
    ),
  );
}

/** @param {ListedGame} game */
function gameRow({ id, player, variant, progress: done, watchers }) {
  const crowd = h("span", "crowd muted", icon("eye"), watchers, h("span", "unseen", " watching"));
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
          `Continue ${variantName(variant)} (${count(moves, "move")})`,
        )
      : h("a", { href: `/player/${player}#unfinished`, class: "strong" }, "All unfinished games"),
  );
}

/** As big as a game, so that Play doesn't move when one comes. @param {string} words @param {string} caption */
function emptyTable(words, caption) {
  const felt = h("div", "felt", h("p", "", words));
  return h("div", "preview", felt, h("div", "spread muted", caption));
}

/** Gives the function that shows the lobby's best game in `place`. @param {HTMLElement} place @param {AbortSignal} signal */
function featuring(place, signal) {
  /** The lobby is the same for all, so it may feature a rival whose cards this visitor can't see. */
  const barred = new Set();
  /** @type {string | null | undefined} */
  let shown = null;
  const nextBoard = restartable(signal);
  /** @type {string[]} */
  let candidates = [];

  function choose() {
    const id = candidates.find((one) => !barred.has(one));
    if (id === shown) return;
    shown = id;
    const lifetime = nextBoard();
    const refused = () => {
      barred.add(id);
      choose();
    };
    place.replaceChildren(
      id ? miniature(id, lifetime, { refused }) : emptyTable(QUIET, "No live game"),
    );
  }

  return (/** @type {Lobby} */ lobby) => {
    candidates = bestFirst(lobby);
    choose();
  };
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
  return button(`New ${subject}`, open, { icon: "plus", kind: "small" });
}

/** Gives the function that shows the lobby's races in `list`. @param {HTMLElement} list */
function listingRaces(list) {
  /** @type {Promise<typeof import("../race/lists.js")> | undefined} */
  let lists;
  return async (/** @type {ListedRace[]} */ races) => {
    if (races.length) lists ??= import("../race/lists.js");
    const row = (await lists)?.lobbyRow;
    const none = h("p", "empty", "No race is open. Start one and send the link to your friends.");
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

/**
 * Call `fill` once, when `element` nears the window or the page has been left alone for a moment.
 * After a press only the first counts, since the press may be fetching a game.
 * @param {HTMLElement} element
 * @param {() => void} fill
 * @param {AbortSignal} signal
 */
function whenWanted(element, fill, signal) {
  const waiting = within(signal);
  const idle = within(waiting.signal);
  function wanted() {
    if (waiting.signal.aborted) return;
    waiting.abort();
    fill();
  }
  const observer = new IntersectionObserver(
    (entries) => entries.some((one) => one.isIntersecting) && wanted(),
    { rootMargin: "100px" },
  );
  observer.observe(element);
  waiting.signal.addEventListener("abort", () => observer.disconnect());
  later(IDLE_MS, wanted, idle.signal);
  addEventListener("click", () => idle.abort(), { capture: true, signal: idle.signal });
}

/** @param {import("../ui/router.js").Visit} visit */
export async function homePage({ root, signal, failed }) {
  const [featured, games, races, unfinished] = [
    h("div", "", emptyTable("", "Looking for a game…")),
    h("div", "rows"),
    h("div", "rows"),
    h("div", "buttons continuing"),
  ];
  const daily = featuredDaily(signal);
  const waiting = h("div", "waiting");
  const raceLinks = h(
    "div",
    "buttons",
    button("Ratings", `/ratings/${favourite()}`, { icon: "chart", kind: "small" }),
    newButton("race", signal),
  );
  const findPlayers = button("Find players", "/players", { icon: "search", kind: "small" });
  const tournaments = h(
    "section",
    "panel",
    headingRow("Tournaments", newButton("tournament", signal), "spread wrap"),
    h(
      "p",
      "muted",
      "Several rounds and one table, from one link: an evening together, or a league over weeks.",
    ),
  );
  const toJoin = h("section", { class: "panel open-tournaments", hidden: true });
  const lists = h(
    "div",
    "columns",
    h("section", "panel", headingRow("Live games", findPlayers, "spread wrap"), games),
    h("section", "panel", headingRow("Races", raceLinks, "spread wrap"), races),
  );
  root.replaceChildren(
    h(
      "div",
      "hero felt",
      h(
        "div",
        "page",
        h(
          "div",
          "pitch",
          h("h1", "", "Solitaire, with an audience."),
          h(
            "p",
            "",
            "Play in one tap, race a rival or your friends on the same deal, or pull up a chair and watch. No sign-up.",
          ),
          daily.element,
          playButtons(signal),
          h(
            "div",
            "buttons",
            families().map((family) =>
              button(family, () => playFamily(family, signal), { kind: "ghostly" }),
            ),
          ),
          unfinished,
          waiting,
        ),
        h(
          "section",
          "feature",
          headingRow("Featured now", h("a", { href: "/tv" }, "Watch TV")),
          featured,
        ),
      ),
    ),
    h(
      "div",
      "page",
      tournaments,
      toJoin,
      lists,
      h("p", "site-foot", h("a", { href: "/about" }, "About this site and your data")),
    ),
  );

  const feature = featuring(featured, signal);
  const showRaces = listingRaces(races);
  const nextLobby = restartable(signal);
  /** @param {Lobby} lobby */
  function showLobby(lobby) {
    feature(lobby);
    render(
      games,
      lobby.games.map(gameRow),
      !lobby.games.length && h("p", "empty", "Nobody is playing just now."),
    );
    showRaces(lobby.races.filter(({ kind }) => kind !== "daily")).catch(failed);
  }
  function fillLists() {
    followLobby(LOBBY_ROWS, { changed: showLobby, failed }, nextLobby());
    listOpenTournaments(toJoin, signal);
  }

  if (!me.value) {
    // The lists grow with the site, and a newcomer's first card mustn't wait behind them.
    followLobby(0, { changed: feature, failed }, nextLobby());
    return whenWanted(lists, fillLists, signal);
  }
  fillLists();
  const { id } = me.value;
  /** @param {Profile} profile */
  function showOwn({ streak }) {
    daily.showStreak(streak);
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
  toJoin.after(playedRaces("Your races", id, OWN_RACES, signal));
}

// /: one tap to play, the featured game, today's dailies and whatever is live.

import { h, render } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { within } from "../lib/signals.js";
import { variantName } from "../net/api.js";
import { followProfile } from "../net/days.js";
import { bestFirst, followLobby } from "../net/feeds.js";
import { me } from "../net/session.js";
import { newRaceDialog } from "../race/form.js";
import { lobbyRow, playedRaces } from "../race/lists.js";
import { newTournamentDialog } from "../tournament/form.js";
import { listTournaments } from "../tournament/lists.js";
import { button } from "../ui/controls.js";
import { families } from "../ui/games.js";
import { icon } from "../ui/icons.js";
import { miniature } from "../ui/miniature.js";
import { nameOf } from "../ui/names.js";
import { panel, progress } from "../ui/parts.js";
import { playButtons, playFamily } from "../ui/start.js";
import { todaysDailies } from "./dailies.js";

const LISTED = 12;
const OWN_RACES = 4;
const OWN_TOURNAMENTS = 4;
const GAMES_TO_CONTINUE = 3;

/** @param {ListedGame} game */
function gameRow({ id, player, variant, home, watchers }) {
  return h(
    "a",
    { class: "row", href: `/game/${id}` },
    h("span", "what", nameOf(player), h("small", "", variantName(variant))),
    progress(home, variant),
    h("span", "crowd muted", icon("eye"), watchers, h("span", "unseen", " watching")),
  );
}

/** @param {GameSummary} game */
function continuation({ id, variant, moves }) {
  return h(
    "a",
    { href: `/game/${id}` },
    `Continue ${variantName(variant)} (${count(moves, "move")})`,
  );
}

function quiet() {
  return h(
    "div",
    "preview",
    h(
      "div",
      "felt",
      h("p", "", "The tables are quiet. Deal a game, and it plays here for everyone."),
    ),
    h("div", "spread muted", "No live game"),
  );
}

/** Gives the function that shows the lobby's best game in `place`. @param {HTMLElement} place @param {AbortSignal} signal */
function featuring(place, signal) {
  /** The lobby is the same for all, so it may feature a rival whose cards this visitor can't see. */
  const barred = new Set();
  /** @type {string | null | undefined} */
  let shown = null;
  let lifetime = within(signal);
  /** @type {string[]} */
  let candidates = [];

  function choose() {
    const id = candidates.find((one) => !barred.has(one));
    if (id === shown) return;
    shown = id;
    lifetime.abort();
    lifetime = within(signal);
    const refused = () => {
      barred.add(id);
      choose();
    };
    place.replaceChildren(id ? miniature(id, lifetime.signal, { refused }) : quiet());
  }

  return (/** @type {Lobby} */ lobby) => {
    candidates = bestFirst(lobby);
    choose();
  };
}

/** @param {import("../ui/router.js").Visit} visit */
export async function homePage({ root, signal, failed }) {
  const [featured, games, races, unfinished] = [
    h("div"),
    h("div", "rows"),
    h("div", "rows"),
    h("div", "buttons"),
  ];
  const dailies = todaysDailies(signal);
  const waiting = h("div", "waiting");
  const tournaments = h(
    "section",
    "panel",
    h(
      "div",
      "spread wrap",
      h("h2", "", "Tournaments"),
      button("New tournament", newTournamentDialog, { icon: "plus", kind: "small" }),
    ),
    h(
      "p",
      "muted",
      "Several rounds and one table, from one link: an evening together, or a league over weeks.",
    ),
  );
  if (me.value) listTournaments(tournaments, me.value.id, OWN_TOURNAMENTS, signal, waiting);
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
            "Play in one tap, race your friends on the same deal, or pull up a chair and watch. No sign-up.",
          ),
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
          h("div", "spread", h("h2", "", "Featured now"), h("a", { href: "/tv" }, "Watch TV")),
          featured,
        ),
      ),
    ),
    h(
      "div",
      "page",
      dailies.element,
      tournaments,
      me.value && playedRaces("Your races", me.value.id, OWN_RACES, signal),
      h(
        "div",
        "columns",
        panel("Live games", games),
        h(
          "section",
          "panel",
          h(
            "div",
            "spread",
            h("h2", "", "Races"),
            button("New race", newRaceDialog, { icon: "plus", kind: "small" }),
          ),
          races,
        ),
      ),
    ),
  );

  const feature = featuring(featured, signal);
  followLobby(
    LISTED,
    {
      changed(lobby) {
        const live = lobby.races.filter(({ kind }) => kind !== "daily");
        feature(lobby);
        render(
          games,
          lobby.games.map(gameRow),
          !lobby.games.length && h("p", "empty", "Nobody is playing just now."),
        );
        render(
          races,
          live.map(lobbyRow),
          !live.length &&
            h("p", "empty", "No race is open. Start one and send the link to your friends."),
        );
      },
      failed,
    },
    signal,
  );

  /** @param {Profile} profile */
  function showOwn({ streak, games }) {
    dailies.showStreak(streak);
    const inPlay = games.filter(({ outcome }) => !outcome).slice(0, GAMES_TO_CONTINUE);
    render(unfinished, inPlay.map(continuation));
  }
  if (me.value) await followProfile(me.value.id, showOwn, signal);
}

// /: today's daily, one tap to play, and the featured game. The rest is in home-lists.js.

import { miniature } from "../board/miniature.js";
import { featuredDaily } from "../daily/featured.js";
import { play } from "../deal/start.js";
import { families, favourite, levelsOf } from "../deal/variants.js";
import { h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { every, later, restartable, within } from "../lib/signals.js";
import { settings } from "../lib/storage.js";
import { variantOf } from "../net/api.js";
import { audience } from "../net/audience.js";
import { bestFirst, followLobby } from "../net/feeds.js";
import { online } from "../net/link.js";
import { me, readAudience } from "../net/session.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { headingRow } from "../ui/parts.js";
import { styled } from "../ui/router.js";

const IDLE_MS = 1000;
const QUIET = t("The tables are quiet. Deal a game, and it plays here for everyone.");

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
      proven ? t("Winnable") : t("Any shuffle"),
      audience.value === "nobody" && tContext("a game that nobody can watch", "Private"),
    ];
    render(
      place,
      button(t("Play {game}", { game: name }), () => play(id, signal), {
        kind: "primary large",
        icon: "play",
        note: terms.filter(Boolean).join(" · "),
      }),
      button(tContext("a button that seeks a duel", "Race"), () => race(id, signal), {
        kind: "large",
        icon: "flag",
        note: t("Rated duel"),
      }),
      button(t("Options"), async () => (await import("../deal/options.js")).optionsDialog(), {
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
  dialog(t("Play {game}", { game: family }), (_, open) =>
    levels.map(({ id, name, level }) =>
      button(level ?? name, () => play(id, open), { kind: "large" }),
    ),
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
      id ? miniature(id, lifetime, { refused }) : emptyTable(QUIET, t("No live game")),
    );
  }

  return (/** @type {Lobby} */ lobby) => {
    candidates = bestFirst(lobby);
    choose();
  };
}

/**
 * Call `fill` once, when `element` nears the window or the page has been left alone for a moment.
 * It waits while a button is busy, since that may be fetching a game.
 * @param {HTMLElement} element
 * @param {() => void} fill
 * @param {AbortSignal} signal
 */
function whenWanted(element, fill, signal) {
  const waiting = within(signal);
  function wanted() {
    if (waiting.signal.aborted || document.querySelector("[aria-busy]")) return;
    waiting.abort();
    fill();
  }
  const observer = new IntersectionObserver(
    (entries) => entries.some((one) => one.isIntersecting) && wanted(),
    { rootMargin: "100px" },
  );
  observer.observe(element);
  waiting.signal.addEventListener("abort", () => observer.disconnect());
  later(IDLE_MS, () => every(IDLE_MS, wanted, waiting.signal), waiting.signal);
}

/** @param {import("../ui/router.js").Visit} visit */
export async function homePage(visit) {
  const { root, signal, failed } = visit;
  const featured = h("div", "", emptyTable("", t("Looking for a game…")));
  const unfinished = h("div", "buttons continuing");
  const daily = featuredDaily(signal);
  const waiting = h("div", "waiting");
  const about = h("a", { href: "/about" }, t("About this site and your data"));
  const below = h("div", "page", h("p", "site-foot", about));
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
          h("h1", "", t("Solitaire, with an audience.")),
          h(
            "p",
            "",
            t(
              "Play in one tap, race a rival or your friends on the same deal, or pull up a chair and watch. No sign-up.",
            ),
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
          headingRow(t("Featured now"), h("a", { href: "/tv" }, t("Watch TV"))),
          featured,
        ),
      ),
    ),
    below,
  );

  const feature = featuring(featured, signal);
  const featuredOnly = within(signal);
  /** It waits for the link before fetching, since a browser never retries a failed import. */
  async function fillLists() {
    await online(signal);
    const { showLists } = await import("./home-lists.js");
    if (signal.aborted) return;
    featuredOnly.abort();
    const page = { below, unfinished, waiting, feature, showStreak: daily.showStreak };
    await showLists(page, visit);
  }

  if (me.value) return fillLists();
  // The lists grow with the site, and a newcomer's first card mustn't wait behind them.
  followLobby(0, { changed: feature, failed }, featuredOnly.signal);
  whenWanted(about, () => fillLists().catch(failed), signal);
}

// A race as one show, for its own page and for TV. This keeps a feed for each entrant on show, and
// hands their runs to the stage.

import { h, render } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { within } from "../lib/signals.js";
import { linkTo } from "../lib/site.js";
import { showAddress } from "../race/show-link.js";
import { raceAddress, raceName } from "../race/words.js";
import { button, copyField } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { messagePage } from "../ui/parts.js";
import { setTitle } from "../ui/router.js";
import { showWaiting } from "../ui/waiting.js";
import { isRacing, seesCards, whyNoShow } from "./access.js";
import { followEntrants } from "./entrants.js";
import { Feed } from "./feed.js";
import { pickerDialog } from "./picker.js";
import { Stage } from "./stage.js";

/**
 * @typedef {object} Options
 * @property {(error: unknown) => void} failed
 * @property {string[]} [players] the viewer's first picks
 * @property {(players: string[]) => void} [picked] the viewer has picked others
 * @property {HTMLElement} [tool] goes before the usual ones
 * @property {(stage: Stage, live: boolean) => void} [opened] the stage is on the page
 * @property {() => void} [played] somebody on a live show has moved
 * @property {(atEnd: boolean) => void} [finished] whether a replay is at its end
 * @property {() => void} [withheld] there is nothing that this viewer may be shown
 */

/** @param {RaceView} view @param {string[]} why */
function noShow(view, [heading, sentence]) {
  const { race, you } = view;
  const game = isRacing(view) && you?.game;
  return messagePage(
    h("span", "emblem", icon("screen")),
    h("p", "eyebrow", h("bdi", "", raceName(race))),
    h("h1", "", heading),
    h("p", "", sentence),
    game
      ? button(t("Back to your game"), `/game/${game}`, { kind: "primary" })
      : button(t("Go to the race"), raceAddress(race), { kind: "primary" }),
  );
}

/** @param {string} race @param {Standing[]} shown */
function shareDialog(race, shown) {
  const players = shown.map(({ player }) => player.id);
  // Translators: A show is a race's boards, side by side.
  dialog(t("Share this show"), () => [
    h("p", "", t("Anyone with this link sees these players side by side.")),
    copyField(t("Link to this show"), linkTo(showAddress(race, players))),
  ]);
}

/** @param {HTMLElement} root @param {string} id the race's @param {Options} options @param {AbortSignal} signal */
export function showRace(root, id, options, signal) {
  const {
    failed,
    players = [],
    picked,
    tool,
    opened,
    played,
    withheld,
    finished = () => {},
  } = options;
  /** Keyed by the game and by what is wanted of it. @type {Map<string, {feed: Feed, lifetime: AbortController}>} */
  const feeds = new Map();
  /** @type {{view: RaceView, shown: Standing[], wanted: Feed[], live: boolean} | null} */
  let latest = null;
  /** @type {{stage: Stage, lifetime: AbortController} | null} */
  let staged = null;
  let movesSeen = 0;
  const message = h("div");

  /** @param {RaceView} view @param {Standing[]} shown */
  function changed(view, shown) {
    const { race } = view;
    setTitle(raceName(race));
    const why = whyNoShow(view, shown);
    const live = race.state !== "finished" && shown.some(({ outcome }) => !outcome);
    const wanted = keepFeeds(race, why ? [] : shown, { cards: seesCards(view), live });
    latest = why ? null : { view, shown, wanted, live };
    const moves = shown.reduce((sum, one) => sum + one.moves, 0);
    if (moves !== movesSeen) played?.();
    movesSeen = moves;
    if (!why) return draw();
    staged?.lifetime.abort();
    staged = null;
    render(message, noShow(view, why));
    if (!message.isConnected) root.replaceChildren(message);
    withheld?.();
  }

  /** @param {ListedRace} race @param {Standing[]} shown @param {{cards: boolean, live: boolean}} kind */
  function keepFeeds(race, shown, kind) {
    const keys = shown.map(({ game }) => `${game} ${kind.cards} ${kind.live}`);
    for (const [key, { lifetime }] of feeds) {
      if (keys.includes(key)) continue;
      lifetime.abort();
      feeds.delete(key);
    }
    return shown.map((standing, index) => {
      let kept = feeds.get(keys[index]);
      if (!kept) {
        const lifetime = within(signal);
        const feed = new Feed(race, standing, kind, { changed: draw, failed }, lifetime.signal);
        kept = { feed, lifetime };
        feeds.set(keys[index], kept);
      }
      kept.feed.see(standing);
      return kept.feed;
    });
  }

  /** The stage keeps what it has until every run that is wanted has come. */
  function draw() {
    if (!latest?.wanted.every(({ ready }) => ready)) return;
    const { view, wanted, live } = latest;
    const fresh = !staged;
    staged ??= openStage(view.race);
    const runs = wanted.map(({ run }) => run);
    staged.stage.show(view.race, runs, live);
    if (fresh) opened?.(staged.stage, live);
  }

  /** @param {ListedRace} race */
  function openStage(race) {
    const lifetime = within(signal);
    const stage = new Stage(race, finished, lifetime.signal);
    /** @param {string[]} others */
    function change(others) {
      pick(others);
      picked?.(others);
    }
    const kind = "tool";
    stage.tools.append(
      ...(tool ? [tool] : []),
      button(t("Players"), () => latest && pickerDialog(latest.view, latest.shown, change), {
        icon: "person",
        kind,
      }),
      button(t("Standings"), raceAddress(race), { icon: "trophy", kind }),
      button(t("Share"), () => latest && shareDialog(id, latest.shown), { icon: "share", kind }),
    );
    root.replaceChildren(stage.element);
    return { stage, lifetime };
  }

  if (signal.aborted) return;
  showWaiting(root, t("Fetching the race…"), signal);
  const pick = followEntrants(id, players, { changed, failed }, signal);
}

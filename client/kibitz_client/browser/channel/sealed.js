// A channel's view of a race game whose cards are sealed: its progress alone.

import { isChasingRun, isWaitingRun } from "../duel/words.js";
import { h, render } from "../lib/dom.js";
import { clock } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { rereading } from "../lib/rereading.js";
import { every } from "../lib/signals.js";
import { get, variantName, variantOf } from "../net/api.js";
import { races } from "../net/contests.js";
import { now } from "../net/link.js";
import { assistance, isOver, placeIn, raceName, resultInWords } from "../race/words.js";
import { button } from "../ui/controls.js";
import { figures, progress } from "../ui/parts.js";
import { showCard } from "./cards.js";

/** The player may be far below the rows that are pushed, so theirs is fetched, this often at most. */
const REST_MS = 1000;
const TICK_MS = 250;

/** @param {Race} race @param {Standing} standing @param {number} startedAt */
function progressOf(race, standing, startedAt) {
  const running = Math.max(0, Math.min(now() - startedAt, race.time_limit_ms));
  const { progress: term, cards } = variantOf(race.variant);
  return [
    h("p", "lead", resultInWords(standing)),
    progress(standing.progress, race.variant),
    figures({
      [tContext("on a game's clock", "Time")]: clock(standing.elapsed_ms ?? running),
      [tContext("a place in the standings", "Place")]: placeIn(race, standing),
      [term.label]: t("{done} of {all}", { done: standing.progress, all: cards }),
      [t("Moves")]: standing.moves,
    }),
    assistance(standing, race),
    !isOver(race) && h("p", "muted aside", t("The cards are sealed until the race is over.")),
  ];
}

/** Whether the viewer is racing this run or may yet do so, and mustn't learn how it goes. @param {RaceView} view */
function isWithheld(view) {
  return isChasingRun(view) || (isWaitingRun(view.race) && !view.you);
}

/**
 * @param {import("./cards.js").Stage} stage
 * @param {string} id the race's
 * @param {{ended: () => void, failed: (error: unknown) => void}} on
 */
export function showSealed(stage, id, on) {
  const { player, signal } = stage;
  const words = h("div", "channel-words");
  /** @type {RaceView} */
  let view;
  /** @type {{page: RacePage, withheld: boolean} | undefined} */
  let latest;
  /** It is read once, for the instant at which the game's clock started. @type {Splits | undefined} */
  let splits;

  function draw() {
    if (!latest) return;
    const { page, withheld } = latest;
    const { race, theirs } = page;
    const plain = !race.title && !race.date && !race.tournament;
    render(
      words,
      h("p", "eyebrow", h("bdi", "", raceName(race)), !plain && ` · ${variantName(race.variant)}`),
      withheld && h("p", "", t("This run stays hidden until its rival has raced it.")),
      !withheld && theirs && splits && progressOf(race, theirs, splits.started_at),
    );
  }

  async function read() {
    /** @type {RacePage} */
    const page = await get(`/races/${id}?limit=0&player=${player.id}`, signal);
    const { theirs } = page;
    const withheld = isWithheld(view);
    if (theirs?.game && !withheld) splits ??= await get(`/games/${theirs.game}/splits`, signal);
    latest = { page, withheld };
    draw();
    if (!words.isConnected) {
      const whole = button(t("Whole race"), `/race/${id}/show`, { kind: "ghostly", icon: "flag" });
      showCard(stage, "lock", words, !withheld && whole);
    }
    if (!theirs || (theirs.outcome && !withheld)) on.ended();
  }

  const reread = rereading(read, REST_MS, on.failed, signal);
  /** @param {RaceView} pushed */
  function changed(pushed) {
    view = pushed;
    reread();
  }
  races.follow(id, 0, { changed, failed: on.failed }, signal);
  every(TICK_MS, draw, signal);
}

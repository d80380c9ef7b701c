// A channel's view of a race game whose cards are sealed: its progress alone.

import { isChasingRun, isWaitingRun } from "../duel/words.js";
import { h, render } from "../lib/dom.js";
import { rereading } from "../lib/rereading.js";
import { get, variantName, variantOf } from "../net/api.js";
import { races } from "../net/contests.js";
import { assistance, isOver, placeIn, raceName, resultOf } from "../race/words.js";
import { button } from "../ui/controls.js";
import { figures, progress } from "../ui/parts.js";
import { showCard } from "./cards.js";

/** The player may be far below the rows that are pushed, so theirs is fetched, this often at most. */
const REST_MS = 1000;

/** @param {Race} race @param {Standing} standing */
function progressOf(race, standing) {
  const { progress: term, cards } = variantOf(race.variant);
  const result = resultOf(standing);
  return [
    h("p", "lead", standing.outcome === "won" ? `Won in ${result}` : result),
    progress(standing.progress, race.variant),
    figures({
      Place: placeIn(race, standing),
      [term.label]: `${standing.progress} of ${cards}`,
      Moves: standing.moves,
    }),
    assistance(standing, race),
    !isOver(race) && h("p", "muted aside", "The cards are sealed until the race is over."),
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

  async function read() {
    /** @type {RacePage} */
    const { race, theirs } = await get(`/races/${id}?limit=0&player=${player.id}`, signal);
    const withheld = isWithheld(view);
    const plain = !race.title && !race.date && !race.tournament;
    render(
      words,
      h("p", "eyebrow", h("bdi", "", raceName(race)), !plain && ` · ${variantName(race.variant)}`),
      withheld && h("p", "", "This run stays hidden until its rival has raced it."),
      !withheld && theirs && progressOf(race, theirs),
    );
    if (!words.isConnected) {
      const whole = button("Whole race", `/race/${id}/show`, { kind: "ghostly", icon: "flag" });
      showCard(stage, "lock", words, !withheld && whole);
    }
    if (!theirs || (theirs.outcome && !withheld)) on.ended();
  }

  const reread = rereading(read, REST_MS, on.failed, signal);
  /** @param {RaceView} latest */
  function changed(latest) {
    view = latest;
    reread();
  }
  races.follow(id, 0, { changed, failed: on.failed }, signal);
}

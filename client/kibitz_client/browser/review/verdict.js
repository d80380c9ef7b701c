// The solver's part of a review: its verdict, and the moves that stand over a chart of their odds.

import { markMoves } from "../board/marks.js";
import { standingFrames } from "../game/frames.js";
import { phrase } from "../game/phrase.js";
import { h, render } from "../lib/dom.js";
import { appointment, percent } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { later, restartable } from "../lib/signals.js";
import { get } from "../net/api.js";
import { isOver, wordedFor } from "../race/words.js";
import { button, errorText } from "../ui/controls.js";
import { refresh } from "../ui/router.js";
import { followReview } from "./latest.js";
import { across, chartTrack, reviewTable } from "./layout.js";
import { playFromHere } from "./practice.js";
import { findings, leadingDraws, opening } from "./words.js";

/** @import { Frame } from "../game/frames.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Playback } from "../table/playback.js" */
/** @import { Table } from "../table/table.js" */

const REVEAL_MS = 500;
const PATIENCE_MS = 8000;

/** @param {ListedRace} race */
function whenRevealed(race) {
  const latest = (race.closes_at ?? race.starts_at ?? 0) + race.time_limit_ms;
  const by = { time: appointment(latest) };
  if (race.kind === "daily")
    return t(
      "A review gives the deal away, so it comes when the day's race is over: by {time} at the latest.",
      by,
    );
  return wordedFor(race, {
    race: t(
      "A review gives the deal away, so it comes when the race is over: by {time} at the latest.",
      by,
    ),
    round: t(
      "A review gives the deal away, so it comes when the round is over: by {time} at the latest.",
      by,
    ),
    duel: t(
      "A review gives the deal away, so it comes when the duel is over: by {time} at the latest.",
      by,
    ),
  });
}

/** The part of the chart from the first position that is known to be lost. @param {Playback} playback @param {Review} review */
function lostMark(playback, { odds, verdict, lost_after: lost }) {
  if (!lost) return null;
  const left = across(playback, lost);
  return h(
    "span",
    {
      class: `blunder ${left > 0.5 ? "late" : ""} ${odds[lost - 1] > 0.5 ? "under" : ""}`,
      style: `left:${100 * left}%`,
    },
    h(
      "span",
      "",
      verdict === "lost_by_move"
        ? t("Move {number}", { number: lost })
        : tContext("lost by that move at the latest", "Lost by {number}", { number: lost }),
    ),
  );
}

/** Gives the element that holds the chart's mark. @param {Playback} playback @param {number[]} odds @param {AbortSignal} signal */
function chartOdds(playback, odds, signal) {
  const read = (/** @type {number} */ move) => [
    h("span", "", t("Odds {chance}", { chance: percent(odds[move]) })),
    h("small", "", tContext("under the odds of a win", "by the cards seen")),
  ];
  return chartTrack(playback, odds, read, signal).appendChild(h("div"));
}

/** How the winning line begins, or nothing if there is none. @param {Table} table @param {Frame[]} frames @param {Review} review */
async function wayToWin({ game, variant, signal }, frames, review) {
  if (!review.line) return "";
  const [line, from] = [review.line.split(" "), review.winnable_after ?? 0];
  const draws = leadingDraws(line);
  if (!draws) return opening(line, frames[from].game.piles, variant.layout);
  // The cards that the draws turn up are only in the line's record. A larger search may have
  // replaced that line since the review was read, and then only the first move can be named.
  const solved = await get(`/games/${game.id}/solution`, signal).then(standingFrames, () => []);
  const same = solved.slice(from + 1).map(({ event }) => event.move);
  if (same.join(" ") !== review.line)
    return phrase(line[0], frames[from].game.piles, variant.layout);
  return opening(line, solved[from + draws].game.piles, variant.layout);
}

/** Mark the winning move and the losing one whenever their position is on the board. @param {Table} table @param {Playback} playback @param {Review} review @param {string} way @param {AbortSignal} signal */
function markTurningPoint({ board, prompt }, playback, review, way, signal) {
  const from = review.winnable_after ?? 0;
  const fatal = review.verdict === "lost_by_move" && playback.frames[from + 1].event.move;
  let advised = false;
  /** @param {number} move */
  function mark(move) {
    const better = way && move === from;
    markMoves(board, better ? (review.line ?? "").split(" ", 1) : []);
    markMoves(board, fatal && move === from ? [fatal] : [], "fatal", "fatal");
    advised = Boolean(better || (fatal && move === review.lost_after));
    if (advised)
      prompt.advise(
        better ? t("The way to win: {move}", { move: way }) : t("After this move, nothing wins"),
      );
  }
  signal.addEventListener("abort", () => advised && prompt.advise(""));
  playback.moved.listen(mark, signal);
  mark(playback.position);
}

/** @param {HTMLElement} root @param {GameRecord} record @param {AbortSignal} signal */
export function showVerdict(root, record, signal) {
  const { game, events, reveal } = record;
  const frames = standingFrames(record);
  const toTime = button(t("Time spent"), `/game/${game.id}?review=time`, {
    icon: "chart",
    kind: "tool",
  });
  const { table, playback, panel } = reviewTable(root, game, frames, toTime, signal);
  const words = h("div", { class: "words", role: "status" });
  const buttons = h("div", "buttons");
  const tell = (/** @type {string} */ title, /** @type {Child[]} */ ...story) =>
    render(words, h("h2", "", title), story);
  panel.append(words, buttons);

  /** @param {Reveal} revealed */
  function explain(revealed) {
    const undone = events.filter(({ kind }) => kind === "undone").length;
    const toLine = button(t("Winning line"), `/game/${game.id}?solution`, {
      kind: "small primary",
      icon: "play",
    });
    const nextReview = restartable(signal);
    /** @type {HTMLElement | undefined} */
    let marks;
    // A later review takes the viewer to its turning point only if they haven't looked elsewhere.
    let viewerMoved = false;
    playback.moved.listen(() => (viewerMoved = true), signal);

    /** @param {Review} review */
    async function show(review) {
      const way = await wayToWin(table, frames, review);
      const current = nextReview();
      const { title, story } = findings(review, frames, way, table.variant.layout);
      tell(
        title,
        ...story,
        undone > 0 &&
          h(
            "p",
            "muted",
            tPlural(
              { one: "Left out: {n} move taken back.", other: "Left out: {n} moves taken back." },
              undone,
            ),
          ),
      );
      if (!marks) {
        marks = chartOdds(playback, review.odds, signal);
        buttons.append(toLine, playFromHere(playback, revealed, signal));
        viewerMoved = false;
      }
      toLine.hidden = !way;
      render(marks, lostMark(playback, review));
      markTurningPoint(table, playback, review, way, current);
      if (viewerMoved) return;
      playback.stopAt(review.winnable_after ?? 0);
      viewerMoved = false;
    }

    tell(
      t("Reviewing…"),
      h("p", "", t("The solver is going over the game with every card known.")),
    );
    const slow = () => words.append(h("p", "muted", t("It is taking a while. Still trying…")));
    later(PATIENCE_MS, slow, nextReview());
    followReview(game.id, show, signal).catch((error) => {
      nextReview();
      tell(t("No review just now"), h("p", "", errorText(error)));
      buttons.replaceChildren(button(t("Try again"), refresh, { kind: "small primary" }));
    });
  }

  if (reveal) return explain(reveal);
  tell(t("The review is sealed"));
  table.raceChanged.listen(({ race }) => {
    if (isOver(race)) later(REVEAL_MS, refresh, signal);
    else tell(t("The review is sealed"), h("p", "", whenRevealed(race)));
  }, signal);
}

// A finished game's review: the verdict, and the moves that stand over a chart of their odds.

import { markMoves } from "../board/marks.js";
import { standingFrames } from "../game/frames.js";
import { h, render } from "../lib/dom.js";
import { appointment, count, percent } from "../lib/format.js";
import { later } from "../lib/signals.js";
import { get } from "../net/api.js";
import { isOver, noun } from "../race/words.js";
import { Playback } from "../table/playback.js";
import { Table } from "../table/table.js";
import { chart } from "../ui/chart.js";
import { button, errorText } from "../ui/controls.js";
import { refresh } from "../ui/router.js";
import { playFromHere } from "./practice.js";
import { findings, leadingDraws, opening } from "./words.js";

/** @import { Child } from "../lib/dom.js" */

const REVEAL_MS = 500;
const PATIENCE_MS = 8000;

/** @param {ListedRace} race */
function whenRevealed(race) {
  const latest = (race.closes_at ?? race.starts_at ?? 0) + race.time_limit_ms;
  const what = race.kind === "daily" ? "day's race" : noun(race);
  return `A review gives the deal away, so it comes when the ${what} is over: by ${appointment(latest)} at the latest.`;
}

/** @param {Playback} playback @param {Review} review @param {AbortSignal} signal */
function chartOdds(playback, { odds, verdict, lost_after: lost }, signal) {
  const across = (/** @type {number} */ move) => move / (playback.last || 1);
  const points = odds.map((chance, move) => [across(move), chance]);
  const reading = h("span");
  const mark =
    lost !== null &&
    lost > 0 &&
    h(
      "span",
      {
        class: `blunder ${across(lost) > 0.5 ? "late" : ""} ${odds[lost - 1] > 0.5 ? "under" : ""}`,
        style: `left:${100 * across(lost)}%`,
      },
      h("span", "", `${verdict === "lost_by_move" ? "Move" : "Lost by"} ${lost}`),
    );
  playback.track.prepend(
    h(
      "div",
      "plot",
      chart([
        { kind: "area", points: [[0, 0], ...points, [across(playback.last), 0]] },
        { kind: "line", points },
      ]),
      mark,
    ),
  );
  playback.track.after(h("p", "reading", reading, h("small", "", "by the cards seen")));
  playback.moved.listen((move) => render(reading, `Odds ${percent(odds[move])}`), signal);
}

/** @param {HTMLElement} root @param {GameRecord} record @param {AbortSignal} signal */
export function showReview(root, record, signal) {
  const { game, events, reveal } = record;
  const table = new Table(root, game, "review", signal);
  const { layout } = table.variant;
  const frames = standingFrames(record);
  const playback = new Playback(table, frames, [
    button("Replay", `/game/${game.id}`, { icon: "play", kind: "tool" }),
  ]);
  const words = h("div", { class: "words", role: "status" });
  const panel = h("section", { class: "findings", "aria-label": "Review" }, words);
  const tell = (/** @type {string} */ title, /** @type {Child[]} */ ...story) =>
    words.replaceChildren(h("h2", "", title), ...story.filter((part) => part instanceof Node));
  table.tools.after(panel);
  playback.stopAt(playback.last);

  /** How the winning line begins. The cards that its draws turn up are only in its record. @param {string[]} line @param {number} from */
  async function wayToWin(line, from) {
    const draws = leadingDraws(line);
    const source = draws ? standingFrames(await get(`/games/${game.id}/solution`, signal)) : frames;
    return opening(line, source[from + draws].game.piles, layout);
  }

  /** @param {Reveal} revealed */
  async function explain(revealed) {
    tell("Reviewing…", h("p", "", "The solver is going over the game with every card known."));
    const slow = h("p", "muted");
    words.append(slow);
    later(PATIENCE_MS, () => render(slow, "It is taking a while. Still trying…"), signal);
    /** @type {Review} */
    const review = await get(`/games/${game.id}/review`, signal);
    const from = review.winnable_after ?? 0;
    const line = review.line ? review.line.split(" ") : [];
    const way = line.length ? await wayToWin(line, from) : "";
    const { title, story } = findings(review, frames, way, layout);
    const undone = events.filter(({ kind }) => kind === "undone").length;
    tell(
      title,
      ...story,
      undone > 0 && h("p", "muted", `Left out: ${count(undone, "move")} taken back.`),
    );
    panel.append(
      h(
        "div",
        "buttons",
        way &&
          button("Winning line", `/game/${game.id}?solution`, {
            kind: "small primary",
            icon: "play",
          }),
        playFromHere(playback, revealed, signal),
      ),
    );
    chartOdds(playback, review, signal);
    const fatal = review.verdict === "lost_by_move" && frames[from + 1].event.move;
    playback.moved.listen((move) => {
      const better = way && move === from;
      markMoves(table.board, better ? line.slice(0, 1) : []);
      markMoves(table.board, fatal && move === from ? [fatal] : [], "fatal", "fatal");
      if (better) table.prompt.advise(`The way to win: ${way}`);
      else if (fatal && move === review.lost_after)
        table.prompt.advise("After this move, nothing wins");
    }, signal);
    playback.stopAt(from);
  }

  if (reveal)
    explain(reveal).catch((error) => {
      tell("No review just now", h("p", "", errorText(error)));
      panel.replaceChildren(
        words,
        h("div", "buttons", button("Try again", refresh, { kind: "small primary" })),
      );
    });
  else {
    tell("The review is sealed");
    table.raceChanged.listen(({ race }) => {
      if (isOver(race)) later(REVEAL_MS, refresh, signal);
      else tell("The review is sealed", h("p", "", whenRevealed(race)));
    }, signal);
  }
  table.followRace(0);
}

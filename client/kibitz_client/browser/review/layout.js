// What both parts of a review have: a table to play back on, with a panel of findings beside it.

import { h, render } from "../lib/dom.js";
import { tContext } from "../lib/language.js";
import { Playback } from "../table/playback.js";
import { Table } from "../table/table.js";
import { chart } from "../ui/chart.js";
import { button } from "../ui/controls.js";

/** @import { Frame } from "../game/frames.js" */
/** @import { Child } from "../lib/dom.js" */

/**
 * It opens at the last position.
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {Frame[]} frames
 * @param {Child} otherPart the tool that leads to the review's other part
 * @param {AbortSignal} signal
 */
export function reviewTable(root, game, frames, otherPart, signal) {
  const table = new Table(root, game, "review", signal);
  const playback = new Playback(table, frames, [
    button(tContext("a button that plays a game back", "Replay"), `/game/${game.id}`, {
      icon: "play",
      kind: "tool",
    }),
    otherPart,
  ]);
  const panel = h("section", {
    class: "findings",
    "aria-label": tContext("a button that opens a game's review", "Review"),
  });
  table.tools.after(panel);
  playback.stopAt(playback.last);
  table.followRace(0);
  return { table, playback, panel };
}

/**
 * Chart a value under the scrubber, and read it out beside it. Gives the element of the plot, in
 * which marks can be placed.
 * @param {Playback} playback
 * @param {number[]} heights from 0 to 1, one for each position
 * @param {(position: number) => Child[]} read
 * @param {AbortSignal} signal
 */
export function chartTrack(playback, heights, read, signal) {
  const points = heights.map((height, position) => [across(playback, position), height]);
  const plot = h(
    "div",
    "plot",
    chart([
      { kind: "area", points: [[0, 0], ...points, [across(playback, playback.last), 0]] },
      { kind: "line", points },
    ]),
  );
  const reading = h("p", "reading", read(playback.position));
  playback.track.prepend(plot);
  playback.track.after(reading);
  playback.moved.listen((position) => render(reading, read(position)), signal);
  return plot;
}

/** How far along the track a position is, from 0 to 1. @param {Playback} playback @param {number} position */
export function across({ last }, position) {
  return position / (last || 1);
}

// What lies under the heading at each stage.

import { h, render } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { every } from "../lib/signals.js";
import { hasOwnClocks, noun, secondsToGo, whyCancelled } from "../race/words.js";
import { Boards } from "./boards.js";
import { Invitation } from "./invitation.js";
import { Ladder } from "./ladder.js";
import { arrivalLines, raceLines, racePlaces, tableLines, tablePlaces } from "./lines.js";
import { News } from "./news.js";
import { steps } from "./podium.js";

/** @import { Scene } from "./scenes.js" */
/** @typedef {(scene: Scene) => void} Show */
/** Fills `body`, and gives the function that keeps it up to date. @typedef {(body: HTMLElement, signal: AbortSignal) => Show} Stage */

/** The least width of a ladder's line, in ems. */
const WIDTH = { name: 9, standing: 14 };
const LEADERS_BESIDE_A_WINDOW = 8;

/** @type {Stage} */
function gathering(body, signal) {
  const [invitation, tally] = [new Invitation(signal), h("h2")];
  const names = new Ladder("Players", WIDTH.name, signal);
  body.replaceChildren(invitation.element, h("section", "screen-main", tally, names.element));
  return (scene) => {
    const { series, view } = scene;
    const { standings = [], locked = false } = series?.tournament ?? view?.race ?? {};
    const total = series?.tournament.members ?? view?.race.entrants ?? 0;
    invitation.show(scene);
    render(tally, total ? count(total, "player") : "Nobody has joined yet", locked && " · locked");
    names.show(arrivalLines(standings, series?.away ?? view?.gathering?.away ?? []), total);
  };
}

/** @type {Stage} */
function countdown(body, signal) {
  const number = h("p", { class: "screen-countdown", role: "timer" });
  /** @type {Race | undefined} */
  let race;
  const draw = () => render(number, race && secondsToGo(race));
  body.replaceChildren(number);
  every(100, draw, signal);
  return ({ view }) => {
    race = view?.race;
    draw();
  };
}

/** @type {Stage} */
function running(body, signal) {
  const [boards, invitation, news] = [new Boards(signal), new Invitation(signal), new News()];
  const ladder = new Ladder("Standings", WIDTH.standing, signal);
  const leaders = new Ladder("Table", WIDTH.standing, signal);
  const nobody = h("h2", "", "Nobody has played yet");
  const aside = h("section", "screen-aside", h("h2", "", "The table so far"), leaders.element);
  const main = h("section", "screen-main", nobody, ladder.element);
  body.replaceChildren(main, boards.element, aside, invitation.element, news.element);
  return (scene) => {
    const { view, series } = scene;
    if (!view) return;
    const { race } = view;
    // A league's windows may follow one another without a gap in which to show the table.
    const table =
      hasOwnClocks(race) && series?.tournament.standings[0]?.points && series.tournament;
    aside.hidden = !table;
    if (table) leaders.show(tableLines(table).slice(0, LEADERS_BESIDE_A_WINDOW), table.ranked);
    else if (hasOwnClocks(race) || !series) invitation.show(scene);
    invitation.element.hidden = Boolean(table);
    nobody.hidden = race.ranked > 0;
    boards.show(view);
    ladder.show(raceLines(race), race.ranked);
    news.show(race);
  };
}

/** A race's result, or a tournament's. @type {Stage} */
function ceremony(body, signal) {
  const podium = h("ol", { class: "screen-podium", "aria-label": "Podium" });
  const ladder = new Ladder("Standings", WIDTH.standing, signal);
  const nobody = h("h2", "", "Nobody played");
  body.replaceChildren(podium, h("section", "screen-main", nobody, ladder.element));
  return ({ view, series }) => {
    if (view) {
      render(podium, steps(racePlaces(view.race)));
      ladder.show(raceLines(view.race), view.race.ranked);
    } else if (series) {
      render(podium, steps(tablePlaces(series.tournament)));
      ladder.show(tableLines(series.tournament), series.tournament.ranked);
    }
    nobody.hidden = podium.hasChildNodes();
  };
}

/** @type {Stage} */
function table(body, signal) {
  const [ladder, invitation] = [
    new Ladder("Table", WIDTH.standing, signal),
    new Invitation(signal),
  ];
  body.replaceChildren(h("section", "screen-main", ladder.element), invitation.element);
  return (scene) => {
    const tournament = scene.series?.tournament;
    invitation.show(scene);
    if (tournament) ladder.show(tableLines(tournament), tournament.ranked);
  };
}

/** @type {Stage} */
function cancelled(body) {
  const words = h("p", "screen-notice");
  body.replaceChildren(words);
  return ({ view }) => render(words, view && `This ${noun(view.race)} ${whyCancelled(view.race)}`);
}

/** @type {Record<Scene["stage"], Stage>} */
export const STAGES = {
  gathering,
  countdown,
  running,
  result: ceremony,
  cancelled,
  table,
  final: ceremony,
};

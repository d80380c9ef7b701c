// What lies under the heading at each stage.

import { playerCount } from "../contest/words.js";
import { h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { every } from "../lib/signals.js";
import { hasOwnClocks, secondsToGo, whyCancelled } from "../race/words.js";
import { Boards } from "./boards.js";
import { Invitation } from "./invitation.js";
import { Ladder } from "./ladder.js";
import {
  arrivalLines,
  raceLegend,
  raceLines,
  racePlaces,
  tournamentLines,
  tournamentPlaces,
} from "./lines.js";
import { News } from "./news.js";
import { Podium } from "./podium.js";

/** @import { Scene } from "./scenes.js" */
/** @typedef {(scene: Scene) => void} Show */
/** Fills `body`, and gives the function that keeps it up to date. @typedef {(body: HTMLElement, signal: AbortSignal) => Show} Stage */

/** The width of all that a ladder's line holds beside its name, in ems. */
const BESIDE = { name: 1.4, points: 6, race: 8 };
/** How many lines stay in view while the rest are paged. Beside a podium none do, since it has them. */
const LEADERS = 3;

/** @type {Stage} */
function gathering(body, signal) {
  const [invitation, heading] = [new Invitation(signal), h("h2")];
  const names = new Ladder(t("Players"), BESIDE.name, signal);
  body.replaceChildren(invitation.element, h("section", "screen-main", heading, names.element));
  return (scene) => {
    const { tournamentView, view } = scene;
    const { standings = [], locked = false } = tournamentView?.tournament ?? view?.race ?? {};
    const total = tournamentView?.tournament.members ?? view?.race.entrants ?? 0;
    invitation.show(scene);
    render(
      heading,
      total ? playerCount(total) : t("Nobody has joined yet"),
      locked && [" · ", tContext("nobody new can join", "locked")],
    );
    names.show(arrivalLines(standings, tournamentView?.away ?? view?.gathering?.away ?? []), total);
  };
}

/** @type {Stage} */
function countdown(body, signal) {
  const number = h("p", {
    class: "screen-countdown",
    role: "timer",
    "aria-label": t("Seconds to the start"),
  });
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
  const ladder = new Ladder(t("Standings"), BESIDE.race, signal, LEADERS);
  const leaders = new Ladder(
    tContext("a tournament's standings", "Table"),
    BESIDE.points,
    signal,
    LEADERS,
  );
  const nobody = h("h2", "", t("Nobody has played yet"));
  const aside = h("section", "screen-aside", h("h2", "", t("The table so far")), leaders.element);
  const main = h("section", "screen-main", boards.whyNone, nobody, ladder.element);
  body.replaceChildren(main, boards.element, aside, invitation.element, news.element);
  return (scene) => {
    const { view, tournamentView } = scene;
    if (!view) return;
    const { race } = view;
    // A league's windows may follow one another without a gap in which to show the standings.
    const scored =
      hasOwnClocks(race) &&
      tournamentView?.tournament.standings[0]?.points &&
      tournamentView.tournament;
    aside.hidden = !scored;
    if (scored) leaders.show(tournamentLines(scored), scored.ranked);
    if (hasOwnClocks(race) || !tournamentView) invitation.show(scene);
    nobody.hidden = race.ranked > 0;
    boards.show(view);
    ladder.show(raceLines(race, view.absent), race.ranked, raceLegend(race));
    news.show(race);
  };
}

/** A race's result, or a tournament's. @type {Stage} */
function podiumStage(body, signal) {
  const podium = new Podium(signal);
  const ladder = new Ladder(t("Standings"), BESIDE.race, signal);
  const nobody = h("h2", "", t("Nobody played"));
  body.replaceChildren(podium.element, h("section", "screen-main", nobody, ladder.element));
  return ({ view, tournamentView }) => {
    if (view) {
      podium.show(racePlaces(view.race));
      ladder.show(raceLines(view.race), view.race.ranked, raceLegend(view.race));
    } else if (tournamentView) {
      podium.show(tournamentPlaces(tournamentView.tournament));
      ladder.show(tournamentLines(tournamentView.tournament), tournamentView.tournament.ranked);
    }
    nobody.hidden = podium.element.hasChildNodes();
  };
}

/** @type {Stage} */
function standingsStage(body, signal) {
  const [ladder, invitation] = [
    new Ladder(tContext("a tournament's standings", "Table"), BESIDE.points, signal, LEADERS),
    new Invitation(signal),
  ];
  body.replaceChildren(h("section", "screen-main", ladder.element), invitation.element);
  return (scene) => {
    const tournament = scene.tournamentView?.tournament;
    invitation.show(scene);
    if (tournament) ladder.show(tournamentLines(tournament), tournament.ranked);
  };
}

/** @type {Stage} */
function cancelled(body) {
  const words = h("p", "screen-notice");
  body.replaceChildren(words);
  return ({ view }) => render(words, view && whyCancelled(view.race));
}

/** @type {Record<Scene["stage"], Stage>} */
export const STAGES = {
  gathering,
  countdown,
  running,
  result: podiumStage,
  cancelled,
  standings: standingsStage,
  final: podiumStage,
};

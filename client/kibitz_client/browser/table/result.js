// The notice at the end of a game.

import { h } from "../lib/dom.js";
import { clock, outcomeName, raceTime } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { isMe } from "../net/session.js";
import { endAbandonedButton, whyEntrantMayEnd } from "../race/absence.js";
import { mayRun, stopButton } from "../race/host.js";
import { tieMark } from "../race/marks.js";
import { Rematch } from "../race/rematch.js";
import {
  assistance,
  isDuel,
  isOver,
  placeIn,
  raceAddress,
  standingOf,
  tournamentButton,
  whyStopped,
} from "../race/words.js";
import { button } from "../ui/controls.js";
import { figures } from "../ui/parts.js";
import { challengeButton } from "./challenge-link.js";
import { confirmingResult, followConfirming } from "./confirming.js";
import { Daily } from "./daily.js";
import { nextDealButtons } from "./next-steps.js";

/** @import { Table } from "./table.js" */

/** @param {Game} game */
function headline({ outcome, player }) {
  if (outcome === "won") return isMe(player) ? t("You won!") : t("Won!");
  return outcome === "lost" ? t("No moves remain") : outcomeName(outcome);
}

/** @param {Game} game @param {RaceView} view */
function placing(game, view) {
  const standing = standingOf(view, game.id);
  const why = whyStopped(game, view);
  const mayEnd = whyEntrantMayEnd(view);
  const place = standing?.outcome && placeIn(view.race, standing);
  return [
    why && h("p", "", why),
    // Translators: {place} is such as "2nd of 7".
    place && h("p", "", isOver(view.race) ? place : t("{place}, so far", { place })),
    standing && assistance(standing, view.race),
    standing && tieMark(standing, view.race, view.race.standings),
    mayEnd && h("p", "", mayEnd),
  ];
}

/** @param {Table} table @param {Rematch} rematch @param {Daily | null} daily */
function showResult(table, rematch, daily) {
  const { game, view } = table;
  const mine = isMe(game.player);
  const offer = view ? rematch.offer(view) : {};
  const end = view && endAbandonedButton(view);
  const tournament = view?.race.tournament;
  const leaving = tournament && mine && isOver(view.race);
  const standing = view && standingOf(view, game.id);
  const got = standing
    ? { [table.variant.progress.label]: standing.progress }
    : { [tContext("the cards on the foundations", "Home")]: game.home };
  table.notice(
    headline(game),
    figures({
      [t("Time")]: (game.race ? raceTime : clock)(game.elapsed_ms ?? 0),
      [t("Moves")]: game.moves,
      ...(game.outcome === "won" ? { [t("Score")]: game.score } : got),
    }),
    view &&
      h(
        "div",
        "placing",
        placing(game, view),
        offer.note,
        leaving && h("p", "muted", t("Back to the tournament in a moment…")),
      ),
    view && daily?.summary(view),
    confirmingResult(table),
    h(
      "div",
      "buttons",
      tournament && tournamentButton(tournament, mine, "primary"),
      view &&
        daily &&
        button(t("Share result"), () => daily.share(view), { kind: "primary", icon: "share" }),
      view &&
        button(t("Results"), raceAddress(view.race), {
          kind: offer.button || end || tournament || daily ? "" : "primary",
          icon: "trophy",
        }),
      !game.race && nextDealButtons(table, true),
      view && mayRun(view.race) && stopButton(view.race),
      end,
      offer.button,
    ),
    h(
      "div",
      "buttons lesser",
      button(tContext("a button that opens a game's review", "Review"), `/game/${game.id}?review`, {
        icon: "chart",
      }),
      button(tContext("a button that plays a game back", "Replay"), `/game/${game.id}`, {
        icon: "play",
      }),
      (!game.race || (view && isOver(view.race))) && challengeButton(table),
      mine && view && nextDealButtons(table, false),
    ),
  );
}

/** Show the result whenever the game has one, and keep it up to date. A duel shows its own. @param {Table} table */
export function showResults(table) {
  const { signal } = table;
  if (signal.aborted) return;
  function draw() {
    const { game, view } = table;
    if (game.outcome && !(view && isDuel(view.race))) showResult(table, rematch, daily);
  }
  /** @type {Rematch} */
  const rematch = new Rematch(draw, signal);
  /** @type {Daily | null} */
  let daily = null;

  /** @param {RaceView} view */
  function raceChanged(view) {
    if (view.race.kind === "daily" && isMe(table.game.player)) {
      daily ??= new Daily(table, draw);
      table.share = () => daily?.share(view);
    }
    rematch.update(view);
    draw();
  }

  table.raceChanged.listen(raceChanged, signal);
  table.moved.listen(draw, signal);
  followConfirming(table, draw);
  if (table.view) raceChanged(table.view);
  else draw();
}

// The notice at the end of a game.

import { h } from "../lib/dom.js";
import { clock, ordinal, outcomeName, raceTime } from "../lib/format.js";
import { isMe } from "../net/session.js";
import { mayRun, stopButton } from "../race/host.js";
import {
  assistance,
  boardSize,
  isOver,
  raceAddress,
  standingOf,
  whatHappened,
} from "../race/words.js";
import { tournamentButton } from "../tournament/words.js";
import { button } from "../ui/controls.js";
import { figures } from "../ui/parts.js";
import { play } from "../ui/start.js";

/** @import { Rematch } from "../race/rematch.js" */
/** @import { Stage } from "./stage.js" */

/** @param {Game} game */
function headline({ outcome, player }) {
  if (outcome === "won") return isMe(player) ? "You won!" : "Won!";
  return outcome === "lost" ? "No moves remain" : outcomeName(outcome);
}

/** @param {Game} game @param {RaceView} view */
function placing(game, view) {
  const standing = standingOf(view, game.id);
  const why = whatHappened(game, view);
  const of = boardSize(view.race, game.player.bot);
  const soFar = isOver(view.race) ? "" : ", so far";
  return [
    why && h("p", "", why),
    standing?.outcome && h("p", "", `${ordinal(standing.rank)} of ${of}${soFar}`),
    standing && assistance(standing),
  ];
}

/** @param {Stage} stage @param {Rematch} rematch */
export function showResult(stage, rematch) {
  const { game, view, signal } = stage;
  const again = isMe(game.player) ? "Play again" : "Play a game";
  const offer = view ? rematch.offer(view) : {};
  const tournament = view?.race.tournament;
  const leaving = tournament && isMe(game.player) && isOver(view.race);
  stage.notice(
    headline(game),
    figures({
      Time: (game.race ? raceTime : clock)(game.elapsed_ms ?? 0),
      Moves: game.moves,
      ...(game.outcome === "won" ? { Score: game.score } : { Home: game.home }),
    }),
    view &&
      h(
        "div",
        "placing",
        placing(game, view),
        offer.note,
        leaving && h("p", "muted", "Back to the tournament in a moment…"),
      ),
    h(
      "div",
      "buttons",
      tournament && tournamentButton(tournament, isMe(game.player), "primary"),
      view &&
        button("Results", raceAddress(view.race), {
          kind: offer.button || tournament ? "" : "primary",
          icon: "trophy",
        }),
      !game.race && button(again, () => play(game.variant, signal), { kind: "primary" }),
      game.outcome !== "won" && button("Review", `/game/${game.id}?review`, { icon: "chart" }),
      button("Replay", `/game/${game.id}`, { icon: "play" }),
      view && mayRun(view.race) && stopButton(view.race),
      offer.button,
    ),
  );
}

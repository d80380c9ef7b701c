// The notice at the end of a game.

import { h } from "../lib/dom.js";
import { clock, ordinal, outcomeName, raceTime } from "../lib/format.js";
import { isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { figures } from "../ui/parts.js";
import { isOver, raceAddress } from "../ui/standings.js";
import { play, rematch } from "../ui/start.js";

/** @import { Stage } from "./stage.js" */

/** @param {Game} game */
function headline({ outcome, player }) {
  if (outcome === "won") return isMe(player) ? "You won!" : "Won!";
  return outcome === "lost" ? "No moves remain" : outcomeName(outcome);
}

/** @param {Stage} stage @param {Race | null} race @param {Standing | null} standing the player's, in the race */
export function showResult(stage, race, standing) {
  const { game, signal } = stage;
  const mine = isMe(game.player);
  const time = (game.race ? raceTime : clock)(game.elapsed_ms ?? 0);
  const place =
    race &&
    standing?.outcome &&
    `${ordinal(standing.rank)} of ${race.entrants}${isOver(race) ? "" : ", so far"}`;
  stage.notice(
    headline(game),
    figures({
      Time: time,
      Moves: game.moves,
      ...(game.outcome === "won" ? { Score: game.score } : { Home: game.home }),
    }),
    place && h("p", "", place),
    h(
      "div",
      "buttons",
      race
        ? button("Results", raceAddress(race), { kind: "primary", icon: "trophy" })
        : button(mine ? "Play again" : "Play a game", () => play(game.variant, signal), {
            kind: "primary",
          }),
      button("Replay", `/game/${game.id}`, { icon: "play" }),
      mine &&
        race?.kind === "live" &&
        isOver(race) &&
        button("Rematch", () => rematch(race.id, signal), { icon: "again" }),
    ),
  );
}

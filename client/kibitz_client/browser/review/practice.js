// Taking over from a position that is being played back.

import { practise } from "../deal/start.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { variantOf } from "../net/api.js";
import { button } from "../ui/controls.js";

/** @import { Playback } from "../table/playback.js" */

/** As many as the server plays at a game's start. */
const MOST_MOVES = 1500;

/** @param {Playback} playback of the moves that stand @param {Reveal} reveal @param {AbortSignal} signal */
export function playFromHere(playback, reveal, signal) {
  const { frames } = playback;
  const place = h("span", "buttons");
  function start() {
    if (playback.position > MOST_MOVES)
      throw new Error(
        t("A practice game can start from move {number} at the latest.", { number: MOST_MOVES }),
      );
    const moves = frames.slice(1, playback.position + 1).map(({ event }) => event.move);
    return practise(frames[0].game, reveal, signal, moves.join(" "));
  }
  function draw() {
    const game = frames[playback.position]?.game;
    const disabled = !game?.legal.length || game.home === variantOf(game.variant).cards;
    render(place, button(t("Play from here"), start, { kind: "small ghostly", disabled }));
  }
  playback.moved.listen(draw, signal);
  draw();
  return place;
}

// The leaders' boards, live.

import { miniature } from "../board/miniature.js";
import { h, render } from "../lib/dom.js";
import { within } from "../lib/signals.js";
import { nameOf } from "../ui/names.js";
import { boardFigure } from "./marks.js";
import { rankOf } from "./words.js";

const BOARDS = 12;

/** Gives the function that keeps the boards in `element`, each staying where it is. Given the variant too, it captions them with the figure that ranks. @param {HTMLElement} element @param {AbortSignal} signal */
export function boardWall(element, signal) {
  /** @type {Map<string, {lifetime: AbortController, who: HTMLElement, figure?: HTMLElement}>} */
  const shown = new Map();

  /** @param {string} game @param {HTMLElement} [figure] */
  function addBoard(game, figure) {
    const place = { lifetime: within(signal), who: h("span", "name"), figure };
    const board = miniature(game, place.lifetime.signal, place);
    place.lifetime.signal.addEventListener("abort", () => {
      board.remove();
      shown.delete(game);
    });
    shown.set(game, place);
    element.append(board);
    return place;
  }

  return (/** @type {Standing[]} */ standings, variant = "") => {
    const leaders = standings.slice(0, BOARDS);
    for (const [game, { lifetime }] of shown)
      if (!leaders.some((one) => one.game === game)) lifetime.abort();
    for (const one of leaders) {
      if (!one.game) continue;
      const { who, figure } =
        shown.get(one.game) ?? addBoard(one.game, variant ? h("span", "muted") : undefined);
      render(who, h("span", "muted", rankOf(one)), nameOf(one.player, one, leaders));
      if (figure) render(figure, boardFigure(one, variant));
    }
  };
}

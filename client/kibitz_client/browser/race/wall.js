// The leaders' boards, live.

import { miniature } from "../board/miniature.js";
import { h, render } from "../lib/dom.js";
import { within } from "../lib/signals.js";
import { nameOf } from "../ui/names.js";

const BOARDS = 12;

/** Gives the function that keeps the boards in `element`, each staying where it is. @param {HTMLElement} element @param {AbortSignal} signal */
export function boardWall(element, signal) {
  /** @type {Map<string, {lifetime: AbortController, who: HTMLElement}>} */
  const shown = new Map();

  /** @param {string} game */
  function addBoard(game) {
    const place = { lifetime: within(signal), who: h("span", "name") };
    const board = miniature(game, place.lifetime.signal, { who: place.who });
    place.lifetime.signal.addEventListener("abort", () => {
      board.remove();
      shown.delete(game);
    });
    shown.set(game, place);
    element.append(board);
    return place;
  }

  return (/** @type {Standing[]} */ standings) => {
    const leaders = standings.slice(0, BOARDS);
    for (const [game, { lifetime }] of shown)
      if (!leaders.some((one) => one.game === game)) lifetime.abort();
    for (const one of leaders)
      if (one.game)
        render((shown.get(one.game) ?? addBoard(one.game)).who, nameOf(one.player, one, leaders));
  };
}

// A small live board that links to its game.

import { h, render } from "../lib/dom.js";
import { outcomeName } from "../lib/format.js";
import { t, tPlural } from "../lib/language.js";
import { variantOf } from "../net/api.js";
import { followGame } from "../net/feeds.js";
import { nameOf } from "../ui/names.js";
import { Board } from "./board.js";

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {{refused?: () => void, who?: HTMLElement, figure?: HTMLElement}} options `who` stands for the player's name, and `figure` for how far they have got. The caller fills both
 */
export function miniature(id, signal, { refused, who, figure }) {
  const felt = h("div", "felt");
  const caption = h("div", "spread", t("Joining the game…"));
  /** @type {Board | undefined} */
  let board;
  followGame(
    id,
    {
      changed(game) {
        const variant = variantOf(game.variant);
        if (!board) {
          board = new Board(variant.layout, "miniature", signal);
          felt.append(board.element);
        }
        board.show(game.piles, game.locked);
        // Only a standing has the figure that ranks, and in some games that isn't the cards home.
        const state = game.outcome
          ? outcomeName(game.outcome)
          : tPlural({ one: "{n} move", other: "{n} moves" }, game.moves);
        render(
          caption,
          who ?? nameOf(game.player),
          figure ?? h("span", "muted", game.race ? state : `${variant.name} · ${state}`),
        );
      },
      failed(error) {
        render(caption, error instanceof Error && error.message);
        refused?.();
      },
    },
    signal,
  );
  return h("a", { class: "preview", href: `/game/${id}` }, felt, caption);
}

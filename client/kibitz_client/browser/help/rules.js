// How to play: a picture if the game has one, its rules and the keys.

import { Board } from "../board/board.js";
import { labelMoves, markMoves } from "../board/marks.js";
import { h } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { appearance } from "../settings/display.js";
import { dialog } from "../ui/dialog.js";
import { playersKeys, watchersKeys } from "./keys.js";

/** @import { Watcher } from "./keys.js" */

/** @param {Variant} variant @param {Lesson} lesson @param {AbortSignal} signal */
function picture({ layout, glossary }, { piles, locked, notes, caption }, signal) {
  const board = new Board(layout.narrow ?? layout, "picture", signal);
  const all = Object.fromEntries(layout.piles.map(({ id }) => [id, piles[id] ?? []]));
  const moves = Object.keys(notes).filter((key) => !(key in all));
  board.show(all, locked, notes);
  markMoves(board, moves);
  labelMoves(board, moves, (move) => glossary[notes[move]]);
  return h("figure", "example", h("div", "felt", board.element), h("figcaption", "muted", caption));
}

/** @param {Variant} variant @param {boolean} hints whether there are any @param {Watcher} [watcher] if the keys are a spectator's */
export function showRules(variant, hints, watcher) {
  const { name, rules, lesson } = variant;
  dialog(t("How to play {game}", { game: name }), (_, signal) => [
    lesson && picture(variant, lesson, signal),
    h(
      "div",
      "rules",
      rules.split("\n\n").map((paragraph) => {
        const [, term, rest] = /^([\p{L}-]+\s?:)?(.*)$/su.exec(paragraph) ?? [];
        return h("p", "", term && h("strong", "", term), rest);
      }),
    ),
    h(
      "p",
      "muted",
      t(
        "Drag a card, or tap it to make the obvious move. Where there is a choice, tap one of the marked places.",
      ),
    ),
    ...appearance(),
    h("h3", "", tContext("of a keyboard", "Keys")),
    ...(watcher ? watchersKeys(variant, watcher) : playersKeys(variant, hints)),
  ]);
}

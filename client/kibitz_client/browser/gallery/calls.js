// Calling the next move on the board, and what everyone has called.

import { markMoves } from "../board/marks.js";
import { legalButtons } from "../game/choices.js";
import { phrase } from "../game/phrase.js";
import { h, render } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { t, tContext, tNodes } from "../lib/language.js";
import { Hand } from "../table/hand.js";
import { listenToKeys } from "../table/keyboard.js";
import { listenToPointer } from "../table/pointer.js";
import { button } from "../ui/controls.js";
import { alike, Caller, tally } from "./caller.js";

/** @import { Table } from "../table/table.js" */

const CALLS_SHOWN = 3;
/** In a big crowd the calls lag the game, so they may be about any of its last few positions. */
const POSITIONS_KEPT = 16;

/** The most called moves, with their counts. Moves that are alike count as one. @param {Gallery["calls"]} calls @param {Piles} piles @param {Layout} layout */
function favourites(calls, piles, layout) {
  /** @type {{move: string, callers: number}[]} */
  const groups = [];
  for (const [move, callers] of Object.entries(calls)) {
    const group = groups.find((one) => alike(one.move, move, piles, layout));
    if (group) group.callers += callers;
    else groups.push({ move, callers });
  }
  return groups.sort((a, b) => b.callers - a.callers).slice(0, CALLS_SHOWN);
}

/** Gives the element, and the function that takes each gallery. @param {Table} table */
export function callsAt(table) {
  const { board, prompt, variant, signal } = table;
  const { layout } = variant;
  const caller = new Caller(table.game, layout, signal);
  const [own, others, score] = [h("p", { role: "status" }), h("ul"), h("p", "tally")];
  /** By `seq`, with the move that followed. @type {Map<number, {piles: Piles, played?: string}>} */
  const positions = new Map([[table.game.seq, { piles: table.game.piles }]]);
  /** The latest that had any calls. @type {Gallery | null} */
  let called = null;
  let holding = "";
  const hand = new Hand(
    board,
    caller,
    {
      say: (text) => prompt.say(text),
      advise(text) {
        if (text !== holding) prompt.say(text);
        holding = text;
      },
    },
    variant,
  );

  function drawOthers() {
    const position = called && positions.get(called.seq);
    if (!called || !position) return render(others);
    const past = called.seq !== caller.game.seq;
    others.setAttribute(
      "aria-label",
      past ? t("Earlier calls") : tContext("spectators' guesses at the next move", "Calls"),
    );
    others.classList.toggle("past", past);
    const { piles, played } = position;
    render(
      others,
      favourites(called.calls, piles, layout).map(({ move, callers }) => {
        const right = played && alike(move, played, piles, layout);
        return h(
          "li",
          right ? "played" : "",
          played && (right ? "✓ " : "✗ "),
          capital(phrase(move, piles, layout)),
          h("strong", "", ` ×${callers}`),
        );
      }),
    );
  }

  function draw() {
    const { game, call } = caller;
    hand.mark();
    markMoves(board, call ? [call] : [], "called", "called");
    const invitation = game.outcome ? "" : t("Tap a card to call the next move");
    const words = call && capital(phrase(call, game.piles, layout));
    render(own, words ? tNodes("Your call: {move}", { move: h("strong", "", words) }) : invitation);
    render(score, tally.made > 0 && t("{right} of {made} right", tally));
    render(
      table.offers,
      legalButtons(game, variant).map(({ move, label }) =>
        // Translators: To call a move is to guess that it comes next. {move} is a button's label.
        button(t("Call {move}", { move: label }), () => hand.play(move), { kind: "small ghostly" }),
      ),
    );
    drawOthers();
  }

  table.moved.listen(({ game, event }) => {
    const before = positions.get(game.seq - 1);
    if (before && event?.kind === "moved") before.played = event.move;
    positions.set(game.seq, { piles: game.piles });
    for (const seq of positions.keys()) if (seq <= game.seq - POSITIONS_KEPT) positions.delete(seq);
    hand.putBack();
    caller.update(game, event);
  }, signal);
  caller.changed.listen(draw, signal);
  caller.told.listen((words) => prompt.say(words), signal);
  board.element.classList.add("calling");
  listenToKeys(board, hand, variant, signal);
  listenToPointer(board, caller, hand, signal);
  draw();

  return {
    element: h("div", "calls", own, score, others),
    /** @param {Gallery} gallery */
    show(gallery) {
      if (Object.keys(gallery.calls).length || gallery.seq === called?.seq) called = gallery;
      drawOthers();
    },
  };
}

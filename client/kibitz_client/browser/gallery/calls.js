// Calling the next move on the board, and what everyone has called.

import { markMoves } from "../board/marks.js";
import { legalButtons, placeOf } from "../game/choices.js";
import { readMove, SUIT_SIGNS } from "../game/notation.js";
import { h, render } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { Hand } from "../table/hand.js";
import { listenToKeys } from "../table/keyboard.js";
import { listenToPointer } from "../table/pointer.js";
import { button } from "../ui/controls.js";
import { Caller, tally } from "./caller.js";

/** @import { Stage } from "../table/stage.js" */

const CALLS_SHOWN = 3;
/** In a big crowd the calls lag the game, so they may be about any of its last few positions. */
const POSITIONS_KEPT = 16;

/** @param {string} move @param {Piles} piles @param {Layout} layout */
function shortName(move, piles, layout) {
  const parts = readMove(move);
  if (!parts) return capital(move);
  const sign = (/** @type {string} */ card) => card[0].replace("T", "10") + SUIT_SIGNS[card[1]];
  const { label, role } = placeOf(layout, parts.to);
  const onto = role === "tableau" && piles[parts.to].at(-1);
  const head = sign(piles[parts.from].at(-parts.size) ?? "");
  if (onto) return `${head} on ${sign(onto)}`;
  return `${head} ${/foundation/i.test(label) ? "home" : `to ${label}`}`;
}

/** Gives the element, and the function that takes each gallery. @param {Stage} stage */
export function callsAt(stage) {
  const { board, prompt, variant, signal } = stage;
  const { layout } = variant;
  const caller = new Caller(stage.game, layout, signal);
  const [own, others, score] = [h("p", { role: "status" }), h("ul"), h("p", "tally")];
  /** By `seq`, with the move that followed. @type {Map<number, {piles: Piles, played?: string}>} */
  const positions = new Map([[stage.game.seq, { piles: stage.game.piles }]]);
  /** The latest that had any calls. @type {Gallery | null} */
  let called = null;
  let holding = "";
  const hand = new Hand(
    board,
    caller,
    {
      say: (text) => prompt.say(text),
      stand(text) {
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
    others.setAttribute("aria-label", past ? "Earlier calls" : "Calls");
    others.classList.toggle("past", past);
    render(
      others,
      Object.entries(called.calls)
        .sort((a, b) => b[1] - a[1])
        .slice(0, CALLS_SHOWN)
        .map(([move, callers]) =>
          h(
            "li",
            move === position.played ? "played" : "",
            past && (move === position.played ? "✓ " : "✗ "),
            shortName(move, position.piles, layout),
            h("strong", "", ` ×${callers}`),
          ),
        ),
    );
  }

  function draw() {
    const { game, call } = caller;
    hand.mark();
    markMoves(board, call ? [call] : [], "called", "called");
    const invitation = game.outcome ? "" : "Tap a card to call the next move";
    render(
      own,
      call ? ["Your call: ", h("strong", "", shortName(call, game.piles, layout))] : invitation,
    );
    render(score, tally.made > 0 && `${tally.right} of ${tally.made} right`);
    render(
      stage.offers,
      legalButtons(game, variant).map(({ move, label }) =>
        button(`Call ${label}`, () => hand.play(move), { kind: "small ghostly" }),
      ),
    );
    drawOthers();
  }

  stage.moved.listen(({ game, event }) => {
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
      if (Object.keys(gallery.calls).length) called = gallery;
      drawOthers();
    },
  };
}

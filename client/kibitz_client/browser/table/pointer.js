// Mouse, pen and finger on the board.

import { placeOf } from "../game/choices.js";
import { FACE_DOWN } from "../game/notation.js";

/** @import { Board } from "../board/board.js" */
/** @import { Card } from "../board/card.js" */
/** @import { Hand, SeatLike } from "./hand.js" */

const DRAG_FROM_PX = 7;
const DOUBLE_CLICK_MS = 300;
const DOUBLE_TAP_PX = 24;

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {string} pile
 * @property {number} index of the card pressed, or -1
 * @property {Card[]} run the cards that a drag would carry
 * @property {{x: number, y: number}} start
 * @property {{x: number, y: number}} corner of the run's first card at the start
 * @property {boolean} [dragging]
 * @property {boolean} [repeat] the second half of a double click or tap
 */

/** @param {Board} board @param {SeatLike} seat @param {Hand} hand @param {AbortSignal} signal */
export function listenToPointer(board, seat, hand, signal) {
  /** @type {Press | null} */
  let press = null;
  /** Whether a real pointer has gone down since the last click. */
  let pointed = false;
  let releasedAt = -Infinity;
  /** Where the last press ended, if it was a tap that counted. @type {{x: number, y: number} | null} */
  let tappedAt = null;
  // Going quickly through a stock is usual, but not if each tap deals cards onto the tableau.
  const cycles = board.layout.piles.some(({ role }) => role === "waste");

  /** @param {MouseEvent} event */
  function point({ clientX, clientY }) {
    const { left, top } = board.element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** @param {Event} event */
  function hit({ target }) {
    const pile = Object.keys(board.piles).find(
      (id) => target instanceof Node && board.piles[id].contains(target),
    );
    return pile
      ? { pile, index: board.cards[pile].findIndex(({ element }) => element === target) }
      : null;
  }

  /** @param {string} pile @param {number} index */
  function runAt(pile, index) {
    const { fan, tap } = placeOf(board.layout, pile);
    const run = index < 0 || tap ? [] : board.cards[pile].slice(index);
    if (run.length > 1 && fan !== "down") return [];
    // While an answer is on its way, a face-down card on top may be about to turn up.
    const turning = run.length === 1 && !seat.settled;
    return run[0]?.name === FACE_DOWN && !turning ? [] : run;
  }

  function cancel() {
    const dragging = press?.dragging;
    press = null;
    if (dragging) board.release(() => hand.putBack());
  }

  /** @param {PointerEvent} event */
  function down(event) {
    // VoiceOver makes up a pointer with no size, at the middle of the pile. Its click is enough.
    pointed = event.width > 0;
    if (!pointed || event.button !== 0 || (press && !event.isPrimary)) return;
    cancel();
    const found = hit(event);
    if (!found) return hand.putBack();
    if (seat.game.outcome) return;
    const run = runAt(found.pile, found.index);
    const { x, y } = run[0] ?? { x: 0, y: 0 };
    const start = point(event);
    press = { ...found, pointer: event.pointerId, run, start, corner: { x, y } };
    // The browser counts a mouse's clicks but not a finger's, so a double tap is detected here.
    if (event.pointerType !== "mouse" && tappedAt && event.timeStamp - releasedAt < DOUBLE_CLICK_MS)
      press.repeat = Math.hypot(start.x - tappedAt.x, start.y - tappedAt.y) < DOUBLE_TAP_PX;
  }

  /** Gives where the run now is, if it is being dragged. @param {PointerEvent} event */
  function move(event) {
    if (press?.pointer !== event.pointerId || !press.run.length) return null;
    const { x, y } = point(event);
    const [dx, dy] = [x - press.start.x, y - press.start.y];
    if (!press.dragging) {
      if (Math.hypot(dx, dy) < DRAG_FROM_PX) return null;
      press.dragging = true;
      hand.drag(press.pile, press.run.length);
    }
    const corner = { x: press.corner.x + dx, y: press.corner.y + dy };
    board.carry(press.run, corner.x, corner.y);
    return corner;
  }

  /** @param {PointerEvent} event */
  function up(event) {
    if (press?.pointer !== event.pointerId) return;
    const corner = move(event);
    const { pile, index, run, repeat, start } = press;
    const end = point(event);
    press = null;
    releasedAt = event.timeStamp;
    tappedAt = corner || repeat ? null : end;
    if (corner) {
      // The pile may have changed under the drag, by a correction or from another tab.
      const intact =
        board.cards[pile].slice(-run.length).every((card, n) => card === run[n]) &&
        board.cards[pile].length >= run.length;
      board.release(() => {
        hand.putBack();
        if (intact) hand.drop(pile, run.length, corner, end);
      });
    } else if (placeOf(board.layout, pile).tap) {
      if (cycles || !repeat) hand.tap(pile);
    } else if (!repeat && Math.hypot(end.x - start.x, end.y - start.y) < 3 * DRAG_FROM_PX) {
      // TalkBack presses the pile itself, and none of its cards.
      if (index < 0) hand.select(pile);
      else hand.tap(pile, index);
    }
  }

  const { element } = board;
  element.addEventListener("pointerdown", down, { signal });
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", up, { signal });
  addEventListener("pointercancel", ({ pointerId }) => pointerId === press?.pointer && cancel(), {
    signal,
  });
  addEventListener("blur", cancel, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && cancel(), { signal });
  board.resized.listen(cancel, signal);
  element.addEventListener("contextmenu", (event) => press && event.preventDefault(), { signal });
  // People double-click a card to send it home; the second click must not play the one beneath.
  element.addEventListener(
    "mousedown",
    ({ detail, timeStamp }) => {
      if (press) press.repeat = detail === 2 && timeStamp - releasedAt < DOUBLE_CLICK_MS;
    },
    { signal },
  );
  // A screen reader's click comes with no pointer before it.
  element.addEventListener(
    "click",
    (event) => {
      const synthetic = event.detail === 0 || !pointed;
      pointed = false;
      const found = synthetic && event.timeStamp - releasedAt > DOUBLE_CLICK_MS && hit(event);
      if (found) hand.select(found.pile);
    },
    { signal },
  );
}

// What the player means. Turns taps, drops and keys into moves, and marks what can be done.

import { overlap } from "../board/geometry.js";
import { labelMoves, markHeld, markMoves } from "../board/marks.js";
import { legalButtons, meantBy, placeOf, termOf, transfers } from "../game/choices.js";
import { cardName, FACE_DOWN, moveName, writeMove } from "../game/notation.js";
import { longestRun, sizeMeant } from "../game/runs.js";
import { capital } from "../lib/format.js";
import { t } from "../lib/language.js";
import { settings } from "../lib/storage.js";
import { announce } from "../lib/toasts.js";
import { state } from "../net/link.js";
import { advice, explained, pickedUp } from "./advice.js";

/** @import { Board } from "../board/board.js" */
/** @import { Seat } from "../seat/seat.js" */
/** @import { Prompt } from "./prompt.js" */
/** A player's seat, or a spectator's. @typedef {Pick<Seat, "game" | "piles" | "settled" | "play" | "whenSettled">} SeatLike */
/** What is picked up. Without a size, it is as many cards as the target takes. @typedef {{from: string, size?: number}} Held */

/** @param {string} card its name */
function cannotMove(card) {
  return capital(t("{card} can't move now.", { card }));
}

export class Hand {
  /** @type {Held | null} */
  #held = null;
  /** What is being dragged. It is separate from `#held`, since an earlier tap may be worked out in the middle of a drag. @type {{from: string, size: number} | null} */
  #dragged = null;
  /** @type {string | null} */
  #hint = null;
  /** A costly move that one tap has asked for, and a second will play. @type {string | null} */
  #asked = null;
  #seq = 0;
  /** The advice last spoken. It is cleared when the player asks for it again. */
  #spoken = "";
  #board;
  #seat;
  #prompt;
  #variant;

  /** @param {Board} board @param {SeatLike} seat @param {Pick<Prompt, "say" | "advise">} prompt @param {Variant} variant */
  constructor(board, seat, prompt, variant) {
    this.#variant = variant;
    this.#board = board;
    this.#seat = seat;
    this.#prompt = prompt;
  }

  /** Whether nothing says what is legal on the table shown, and no answer is on its way. */
  get #unguided() {
    return !this.#seat.settled && state.value !== "online";
  }

  /** @param {string} from @param {number} size */
  drag(from, size) {
    this.#dragged = { from, size };
    this.mark();
  }

  putBack() {
    this.#held = this.#dragged = this.#hint = this.#asked = null;
    this.mark();
  }

  /** As `putBack`, but only after any earlier taps that are still waiting for the server. */
  changeMind() {
    const drop = () => {
      if (this.#held) announce(t("Put back."));
      this.putBack();
      return null;
    };
    if (this.#unguided) drop();
    else this.#seat.whenSettled(drop);
  }

  /** @param {string} move */
  suggest(move) {
    this.#held = this.#asked = null;
    this.#hint = move;
    this.#spoken = "";
    this.mark();
  }

  /** @param {string} move */
  play(move) {
    this.#held = this.#hint = this.#asked = null;
    this.#seat.play(move);
    this.mark();
  }

  /**
   * Put down what is held, or else make the obvious move from here.
   * @param {string} pile
   * @param {number} [index] of the card, from the bottom; without it, any card of the pile
   */
  tap(pile, index) {
    this.#touch(pile, index, (game, held) => {
      const cards = game.piles[pile];
      if (cards.at(-1) === FACE_DOWN) return legalButtons(game, this.#variant)[0]?.move;
      if (index !== undefined && (cards[index] ?? FACE_DOWN) === FACE_DOWN) return null;
      const size = index === undefined ? undefined : cards.length - index;
      if (held && !transfers(game.legal, pile, size).length) return this.#askWhyNot(held, pile);
      const obvious = size && settings.value.tapPicksUp ? [] : game.obvious;
      return transfers(obvious, pile, size)[0]?.move ?? this.#offer(game, pile, size);
    });
  }

  /** Put down what is held, or else pick this pile up. @param {string} pile */
  select(pile) {
    this.#touch(pile, undefined, (game, held) =>
      held ? this.#askWhyNot(held, pile) : this.#offer(game, pile),
    );
  }

  /** Only the server knows why cards can't go to a pile, so it is sent the move, as after a drag. @param {Held} held @param {string} to */
  #askWhyNot({ from, size }, to) {
    const seat = this.#seat;
    const { seq, piles } = seat.game;
    const move = writeMove(from, to, size ?? sizeMeant(this.#board.layout, piles, from, to));
    // The seat is still deciding this tap. After another move, this one might be legal.
    queueMicrotask(() => seat.settled && seat.game.seq === seq && seat.play(move));
    return null;
  }

  /** Hold the next shorter run that can move; after the shortest, the longest again. */
  holdFewer() {
    if (this.#unguided && this.#held) {
      const longest = longestRun(this.#board.layout, this.#seat.piles, this.#held.from);
      this.#held.size = (this.#held.size ?? longest) - 1 || longest;
      announce(pickedUp(this.#seat.piles[this.#held.from].slice(-this.#held.size)));
      this.mark();
      return;
    }
    this.#seat.whenSettled(({ legal }) => {
      const held = this.#held;
      if (!held) return void announce(t("Nothing is picked up."));
      this.#spoken = "";
      const sizes = transfers(legal, held.from).map(({ size }) => size);
      const shorter = sizes.filter((size) => size < (held.size ?? Math.max(...sizes)));
      held.size = Math.max(1, ...(shorter.length ? shorter : sizes));
      return null;
    });
  }

  /** @param {string} pile @param {number | undefined} index @param {(game: Game, held: Held | null) => string | null} otherwise */
  #touch(pile, index, otherwise) {
    const { layout } = this.#board;
    const { tap } = placeOf(layout, pile);
    if (tap) {
      this.play(tap);
      return;
    }
    if (this.#unguided) return this.#touchUnguided(pile, index);
    this.#seat.whenSettled((game) => {
      const [held, meant] = [this.#held, this.#asked ?? this.#hint];
      this.#held = this.#hint = this.#asked = null;
      if (held?.from === pile) return void announce(t("Put back."));
      const options = held ? transfers(game.legal, held.from, held.size) : transfers(game.forced);
      const longestFirst = options.sort((a, b) => b.size - a.size);
      const target = meantBy(
        layout,
        pile,
        options.map(({ to }) => to),
      );
      const placed = longestFirst.find(({ to }) => to === target)?.move;
      if (held && placed) return placed;
      const move = placed ?? otherwise(game, held);
      if (held && !move && !this.#held) announce(t("Put back."));
      const costly = move && termOf(game, this.#variant, move)?.costly;
      // A tap may be an accident, so a costly move needs a second tap unless it is the only choice.
      if (!costly || move === meant || game.forced.length === 1) return move;
      this.#asked = move;
      return null;
    });
  }

  /** One touch picks cards up, and the next says where they go. @param {string} pile @param {number} [index] */
  #touchUnguided(pile, index) {
    const { layout } = this.#board;
    const { piles } = this.#seat;
    const held = this.#held;
    this.#held = null;
    this.#prompt.say("");
    if (held && held.from !== pile) {
      const size = held.size ?? sizeMeant(layout, piles, held.from, pile);
      if (size && size <= piles[held.from].length) this.play(writeMove(held.from, pile, size));
      else announce(t("Put back."));
    } else if (held) announce(t("Put back."));
    else if (piles[pile].length) {
      const longest = longestRun(layout, piles, pile);
      const size = index === undefined || index < 0 ? undefined : piles[pile].length - index;
      const card = cardName(piles[pile].at(-(size ?? longest)) ?? FACE_DOWN);
      if (!longest) this.#prompt.say(t("That card turns up when the connection is back."));
      else if (size && size > longest) this.#prompt.say(cannotMove(card));
      else {
        this.#held = { from: pile, size };
        this.#prompt.say(t("Choose a place for {card}. Offline, none is suggested.", { card }));
      }
    }
    this.mark();
  }

  /** Pick cards up if they can go anywhere. @param {Game} game @param {string} from @param {number} [size] */
  #offer(game, from, size) {
    const card = game.piles[from].at(-(size ?? 1));
    if (transfers(game.legal, from, size).length) {
      this.#held = { from, size };
      this.#spoken = "";
    } else if (!card)
      announce(t("{pile} is empty.", { pile: placeOf(this.#board.layout, from).label }));
    else if (game.locked.includes(from)) {
      const lock = termOf(game, this.#variant, from);
      this.#prompt.say(lock ? explained(lock) : t("This group is locked."));
    } else this.#prompt.say(cannotMove(cardName(card)));
    return null;
  }

  /**
   * End a drag. A near miss counts, but never for a costly move, or against a pile that was
   * squarely aimed at.
   * @param {string} from
   * @param {number} size
   * @param {{x: number, y: number}} corner of the first card carried
   * @param {{x: number, y: number}} pointer
   */
  drop(from, size, corner, pointer) {
    const { geometry, layout } = this.#board;
    if (!geometry) return;
    const card = { ...corner, width: geometry.card, height: geometry.cardHeight };
    const { game, settled } = this.#seat;
    const targets = settled ? transfers(game.legal, from, size).map(({ to }) => to) : [];
    const zones = Object.entries(geometry.boxes)
      .map(([id, box]) => {
        const zone = { ...box, height: box.reach };
        return {
          id: id === from ? id : meantBy(layout, id, targets),
          shared: overlap(card, zone),
          aimed: overlap({ ...pointer, width: 1, height: 1 }, zone) > 0,
        };
      })
      .filter(({ shared, aimed }) => shared || aimed)
      .sort((a, b) => b.shared - a.shared);
    const aimed = zones.find((zone) => zone.aimed);
    const costly = (/** @type {string} */ id) =>
      termOf(game, this.#variant, writeMove(from, id, size))?.costly;
    const near = zones.find(
      ({ id, shared }) => targets.includes(id) && !costly(id) && shared >= (aimed?.shared ?? 0),
    );
    let to = (aimed && targets.includes(aimed.id) ? aimed : (near ?? aimed ?? zones[0]))?.id;
    if (!to || to === from) return;
    // Where each foundation is marked for one suit, any of them stands for the right one.
    const { role, mark, or_to: other } = placeOf(layout, to);
    if (role === "foundation" && !targets.includes(to)) {
      to =
        targets.find(
          (id) => placeOf(layout, id).role === role && placeOf(layout, id).mark !== mark,
        ) ?? to;
    }
    const aim = to;
    const { cards } = this.#board;
    const ambiguous = other && cards[aim].length && !cards[other].length;
    if (settled || !ambiguous || state.value !== "online")
      return this.play(writeMove(from, aim, size));
    this.#seat.whenSettled(({ legal }) => {
      const open = transfers(legal, from, size).map((one) => one.to);
      return writeMove(from, meantBy(layout, aim, open), size);
    });
  }

  /** Show what is held, hinted or compulsory, and where it may go. */
  mark() {
    const { layout } = this.#board;
    const { game, settled } = this.#seat;
    if (game.seq !== this.#seq) {
      this.#hint = this.#asked = null;
      this.#spoken = "";
    }
    this.#seq = game.seq;
    const held = this.#dragged ?? this.#held;
    const single = held ? null : (this.#asked ?? this.#hint);
    const options = held ? transfers(game.legal, held.from, held.size) : transfers(game.forced);
    const marked = single ? [single] : options.map(({ move }) => move);
    const term = (/** @type {string} */ move) => termOf(game, this.#variant, move);
    markMoves(this.#board, settled ? marked : []);
    labelMoves(this.#board, settled ? marked : [], term);
    if (held && this.#unguided)
      markHeld(
        this.#board,
        held.from,
        held.size ?? longestRun(layout, this.#seat.piles, held.from),
      );
    if (!settled) return;

    const asked = single && single === this.#asked && term(single);
    // A button's move may have a cost that its label doesn't mention, so the prompt explains it.
    const offered = legalButtons(game, this.#variant).flatMap(({ move }) => term(move) ?? []);
    let [shown, spoken] = advice(game, this.#variant, options, !held);
    if (single) {
      shown = spoken = asked
        ? `${explained(asked)} ${t("Tap again to play it.")}`
        : t("Hint: {move}.", { move: moveName(single, game.piles, layout) });
    } else if (!shown) shown = spoken = offered.map(explained).join("\n");
    this.#prompt.advise(shown, spoken === this.#spoken ? "" : spoken);
    this.#spoken = spoken;
  }
}

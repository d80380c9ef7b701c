// What the player means. Turns taps, drops and keys into moves, and marks what can be done.

import { overlap } from "../board/geometry.js";
import { markMoves } from "../board/marks.js";
import { legalButtons, placeOf, transfers } from "../game/choices.js";
import { cardName, FACE_DOWN, moveName, readMove, writeMove } from "../game/notation.js";
import { capital, either } from "../lib/format.js";

/** @import { Board } from "../board/board.js" */
/** @import { Seat } from "../game/seat.js" */
/** @import { Prompt } from "./prompt.js" */
/** A player's seat, or a spectator's. @typedef {Pick<Seat, "game" | "settled" | "play" | "whenSettled">} Sitter */

export class Hand {
  /** What is picked up. Without a size, it is as many cards as the target takes. @type {{from: string, size?: number} | null} */
  #held = null;
  /** Apart from `#held`, since an earlier tap may be worked out in the middle of a drag. @type {{from: string, size: number} | null} */
  #dragged = null;
  /** @type {string | null} */
  #hint = null;
  #seq = 0;
  #board;
  #seat;
  #prompt;
  #variant;

  /** @param {Board} board @param {Sitter} seat @param {Pick<Prompt, "say" | "stand">} prompt @param {Variant} variant */
  constructor(board, seat, prompt, variant) {
    this.#variant = variant;
    this.#board = board;
    this.#seat = seat;
    this.#prompt = prompt;
  }

  /** @param {string} from @param {number} size */
  drag(from, size) {
    this.#dragged = { from, size };
    this.mark();
  }

  putBack() {
    this.#held = this.#dragged = this.#hint = null;
    this.mark();
  }

  /** As `putBack`, but in its turn behind taps that still wait for the server. */
  changeMind() {
    this.#seat.whenSettled(() => void this.putBack());
  }

  /** @param {string} move */
  suggest(move) {
    this.#held = null;
    this.#hint = move;
    this.mark();
  }

  /** @param {string} move */
  play(move) {
    this.#held = this.#hint = null;
    this.#seat.play(move);
    this.mark();
  }

  /**
   * Put down what is held, or else make the obvious move from here.
   * @param {string} pile
   * @param {number} [index] of the card, from the bottom; without it, any card of the pile
   */
  tap(pile, index) {
    this.#touch(pile, (game) => {
      const cards = game.piles[pile];
      if (cards.at(-1) === FACE_DOWN) return legalButtons(game, this.#variant)[0]?.move;
      if (index !== undefined && (cards[index] ?? FACE_DOWN) === FACE_DOWN) return null;
      const size = index === undefined ? undefined : cards.length - index;
      return transfers(game.obvious, pile, size)[0]?.move ?? this.#offer(game, pile, size);
    });
  }

  /** Put down what is held, or else pick this pile up. @param {string} pile */
  select(pile) {
    this.#touch(pile, (game, held) => {
      if (!held) return this.#offer(game, pile);
      this.#prompt.say(`Nothing from ${placeOf(this.#board.layout, held).label} can go there.`);
      return null;
    });
  }

  /** Hold the next shorter run that can move; after the shortest, the longest again. */
  holdFewer() {
    this.#seat.whenSettled(({ legal }) => {
      const held = this.#held;
      if (!held) return null;
      const sizes = transfers(legal, held.from).map(({ size }) => size);
      const shorter = sizes.filter((size) => size < (held.size ?? Math.max(...sizes)));
      held.size = Math.max(1, ...(shorter.length ? shorter : sizes));
      return null;
    });
  }

  /** @param {string} pile @param {(game: Game, held?: string) => string | null} otherwise */
  #touch(pile, otherwise) {
    const { layout } = this.#board;
    const { tap } = placeOf(layout, pile);
    if (tap) {
      this.play(tap);
      return;
    }
    this.#seat.whenSettled((game) => {
      const held = this.#held;
      this.#held = this.#hint = null;
      if (held?.from === pile) return null;
      const options = held ? transfers(game.legal, held.from, held.size) : transfers(game.forced);
      const longestFirst = options.sort((a, b) => b.size - a.size);
      return longestFirst.find(({ to }) => to === pile)?.move ?? otherwise(game, held?.from);
    });
  }

  /** Pick cards up if they can go anywhere. @param {Game} game @param {string} from @param {number} [size] */
  #offer(game, from, size) {
    const card = game.piles[from].at(-(size ?? 1));
    if (transfers(game.legal, from, size).length) this.#held = { from, size };
    else if (card) {
      const locked = game.locked.includes(from);
      // Only the server knows why, and it needs a place to judge.
      const why = size && size > 1 ? " Drag it to a pile to hear why." : "";
      this.#prompt.say(
        locked ? "This group is locked." : `The ${cardName(card)} can't move now.${why}`,
      );
    }
    return null;
  }

  /**
   * End a drag. A near miss counts, but never against a pile that was squarely aimed at.
   * @param {string} from
   * @param {number} size
   * @param {{x: number, y: number}} corner of the first card carried
   * @param {{x: number, y: number}} pointer
   */
  drop(from, size, corner, pointer) {
    const { geometry, layout } = this.#board;
    if (!geometry) return;
    const card = { ...corner, width: geometry.card, height: geometry.cardHeight };
    const zones = Object.entries(geometry.boxes)
      .map(([id, box]) => {
        const zone = { ...box, height: box.reach };
        return {
          id,
          shared: overlap(card, zone),
          aimed: overlap({ ...pointer, width: 1, height: 1 }, zone) > 0,
        };
      })
      .filter(({ shared, aimed }) => shared || aimed)
      .sort((a, b) => b.shared - a.shared);
    const aimed = zones.find((zone) => zone.aimed);
    const targets = this.#seat.settled
      ? transfers(this.#seat.game.legal, from, size).map(({ to }) => to)
      : [];
    const near = zones.find(
      ({ id, shared }) => targets.includes(id) && shared >= (aimed?.shared ?? 0),
    );
    let to = (aimed && targets.includes(aimed.id) ? aimed : (near ?? aimed ?? zones[0]))?.id;
    if (!to || to === from) return;
    // Where each foundation is marked for one suit, any of them stands for the right one.
    const { role, mark } = placeOf(layout, to);
    if (role === "foundation" && !targets.includes(to)) {
      to =
        targets.find(
          (id) => placeOf(layout, id).role === role && placeOf(layout, id).mark !== mark,
        ) ?? to;
    }
    this.play(writeMove(from, to, size));
  }

  /** Show what is held, hinted or compulsory, and where it may go. */
  mark() {
    const { layout } = this.#board;
    const { game, settled } = this.#seat;
    if (game.seq !== this.#seq) this.#hint = null;
    this.#seq = game.seq;
    if (!settled) return markMoves(this.#board, []);

    const [held, hint] = [this.#dragged ?? this.#held, this.#hint];
    const due = transfers(game.forced);
    let options = due;
    if (held) options = transfers(game.legal, held.from, held.size);
    else if (hint) options = [readMove(hint) ?? []].flat();
    markMoves(this.#board, hint && !held ? [hint] : options.map(({ move }) => move));

    const heads = new Set(
      options.map(({ from, size }) => cardName(game.piles[from].at(-size) ?? FACE_DOWN)),
    );
    const named = [...heads].join(" or the ");
    const where = either(options.map(({ to }) => placeOf(layout, to).label));
    if (hint) this.#prompt.stand(`Hint: ${moveName(hint, game.piles, layout)}.`);
    else if (held && named) this.#prompt.stand(`${capital(named)} can go to ${where}.`);
    else if (due.length)
      this.#prompt.stand(`You must play the ${named}${heads.size > 1 ? "" : ` to ${where}`}.`);
    else this.#prompt.stand("");
  }
}

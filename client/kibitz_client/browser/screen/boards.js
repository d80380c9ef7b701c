// The leading boards of a race whose boards are open. No other part of the screen asks for a game.

import { miniature } from "../board/miniature.js";
import { h, render } from "../lib/dom.js";
import { every, within } from "../lib/signals.js";
import { rankOf } from "../race/words.js";
import { nameOf } from "../ui/names.js";

/** With more entrants than this, the standings take the room of two of the four boards. */
const SMALL_FIELD = 24;
/** Places change with every push early on, and a board that came and went as often couldn't be followed. */
const SWAP_MS = 4000;

/** @typedef {{game: string, who: HTMLElement, element: HTMLElement, lifetime: AbortController}} ShownBoard */

/**
 * The server would show sealed boards to a winner, but the room is full of people still playing.
 * It would also show an entrant their own board, when their rivals' are refused.
 * @param {RaceView} view
 */
function mayShow({ race, you }) {
  return race.boards === "open" && !(you && !you.outcome);
}

export class Boards {
  element = h("div", { class: "screen-boards", inert: true });
  /** @type {ShownBoard[]} */
  #shown = [];
  /** The games to show, best first. @type {string[]} */
  #wanted = [];
  /** @type {Standing[]} */
  #standings = [];
  #refused = false;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    every(SWAP_MS, () => this.#swap(), signal);
  }

  /** @param {RaceView} view */
  show(view) {
    const { standings } = view.race;
    const playingFirst = [...standings].sort((a, b) => Number(!b.outcome) - Number(!a.outcome));
    const room = !mayShow(view) || this.#refused ? 0 : standings.length > SMALL_FIELD ? 2 : 4;
    this.#standings = standings;
    this.#wanted = playingFirst.flatMap(({ game }) => game ?? []).slice(0, room);
    const gone = this.#shown.some(({ game }) => !standings.some((one) => one.game === game));
    if (gone || this.#wanted.length !== this.#shown.length) this.#swap();
    else this.#label();
  }

  /** A newcomer takes the place of a board that goes, so that the others stay where they are. */
  #swap() {
    const coming = this.#wanted.filter((game) => !this.#shown.some((one) => one.game === game));
    const staying = this.#shown.flatMap((one) => {
      if (this.#wanted.includes(one.game)) return one;
      one.lifetime.abort();
      const next = coming.splice(0, 1).map((game) => this.#addBoard(game));
      one.element.replaceWith(...next.map(({ element }) => element));
      return next;
    });
    const added = coming.map((game) => this.#addBoard(game));
    this.element.append(...added.map(({ element }) => element));
    this.#shown = [...staying, ...added];
    this.#label();
  }

  /** @param {string} game @returns {ShownBoard} */
  #addBoard(game) {
    const [lifetime, who] = [within(this.#signal), h("span", "name")];
    const refused = () => {
      [this.#refused, this.#wanted] = [true, []];
      this.#swap();
    };
    return { game, who, lifetime, element: miniature(game, lifetime.signal, { who, refused }) };
  }

  #label() {
    for (const { game, who } of this.#shown) {
      const one = this.#standings.find((standing) => standing.game === game);
      if (one) render(who, h("span", "nth", rankOf(one)), nameOf(one.player, one, this.#standings));
    }
  }
}

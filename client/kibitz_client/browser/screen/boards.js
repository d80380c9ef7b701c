// The leading boards of a race whose boards are open. No other part of the screen asks for a game.

import { miniature } from "../board/miniature.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { every, within } from "../lib/signals.js";
import { boardFigure } from "../race/marks.js";
import { rankOf } from "../race/words.js";
import { nameOf } from "../ui/names.js";

/** With more entrants than this, the standings take the room of two of the four boards. */
const SMALL_FIELD = 24;
/** Places change with every push early on, and a board that came and went as often couldn't be followed. */
const SWAP_MS = 4000;
const WHILE_PLAYING = t(
  "You are playing, so the boards are hidden until your game ends. To show them now, open this screen in a browser that isn't signed in as you.",
);
const REFUSED = t("The server refused to show the boards here. Reload the page to try again.");

/** @typedef {{game: string, who: HTMLElement, figure: HTMLElement, element: HTMLElement, lifetime: AbortController}} ShownBoard */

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
  /** Says why a race with open boards shows none. */
  whyNone = h("p", "screen-why");
  /** @type {ShownBoard[]} */
  #shown = [];
  /** The games to show, best first. @type {string[]} */
  #wanted = [];
  /** @type {Standing[]} */
  #standings = [];
  #variant = "";
  #refused = false;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    every(SWAP_MS, () => this.#swap(), signal);
  }

  /** @param {RaceView} view */
  show(view) {
    const { standings, variant, boards } = view.race;
    const playingFirst = [...standings].sort((a, b) => Number(!b.outcome) - Number(!a.outcome));
    const room = !mayShow(view) || this.#refused ? 0 : standings.length > SMALL_FIELD ? 2 : 4;
    [this.#standings, this.#variant] = [standings, variant];
    render(
      this.whyNone,
      mayShow(view) ? this.#refused && REFUSED : boards === "open" && WHILE_PLAYING,
    );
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
    const [lifetime, who, figure] = [within(this.#signal), h("span", "name"), h("span", "muted")];
    const refused = () => {
      [this.#refused, this.#wanted] = [true, []];
      render(this.whyNone, REFUSED);
      this.#swap();
    };
    const element = miniature(game, lifetime.signal, { who, figure, refused });
    return { game, who, figure, lifetime, element };
  }

  #label() {
    for (const { game, who, figure } of this.#shown) {
      const one = this.#standings.find((standing) => standing.game === game);
      if (!one) continue;
      render(figure, boardFigure(one, this.#variant));
      render(who, h("span", "nth", rankOf(one)), nameOf(one.player, one, this.#standings));
    }
  }
}

// A daily's leaderboard: the whole of it, or only you and those that you follow.

import { watchFollowed } from "../following/list.js";
import { h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { rereading } from "../lib/rereading.js";
import { restartable } from "../lib/signals.js";
import { recall, remember } from "../lib/storage.js";
import { get } from "../net/api.js";
import { RaceStandings, resultsTable } from "../race/standings.js";
import { button, choice, errorText } from "../ui/controls.js";

/** The server pushes only the top of a board, so the narrowed one is fetched, this often at most. */
const REST_MS = 2000;
const MOST_ROWS = 1000;

function followingNobody() {
  return [
    h("p", "empty", t("You don't follow anybody yet. Press a name on the board to follow them.")),
    h("div", "buttons", button(t("Find players"), "/players", { icon: "search", kind: "small" })),
  ];
}

/** @param {RaceView} view @param {Standing[]} people @param {Standing[]} bots */
function narrowedTables(view, people, bots) {
  const others = [...people, ...bots].some(({ player }) => player.id !== view.you?.player.id);
  return [
    people.length > 0 && resultsTable(view, people),
    bots.length > 0 && h("h3", "", t("Bots, which are ranked apart")),
    bots.length > 0 && resultsTable(view, bots),
    others
      ? h("small", "muted", t("Each rank is a place on the whole board."))
      : h("p", "empty", t("Nobody that you follow is on this board.")),
  ];
}

export class Leaderboard {
  #whole;
  #narrowed = h("div", "stack whole-names narrowed");
  /** The choice is remembered, so that it holds from one day or game to another. */
  #following = recall("dailyBoard") === "following";
  /** @type {RaceView | null} */
  #view = null;
  #reread = () => {};
  #nextBoard;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#whole = new RaceStandings(signal);
    this.#nextBoard = restartable(signal);
    const options = {
      everybody: t("Everybody"),
      following: tContext("the players whom you follow", "Following"),
    };
    const filter = choice(
      tContext("the label of a list's filter", "Show"),
      options,
      this.#following ? "following" : "everybody",
      (which) => {
        remember("dailyBoard", which);
        this.#following = which === "following";
        this.#begin();
      },
    );
    this.element = h("div", "stack leaderboard", filter, this.#whole.element, this.#narrowed);
  }

  /** @param {RaceView} view */
  show(view) {
    const before = this.#view;
    this.#view = view;
    this.#whole.show(view);
    if (view.race.id === before?.race.id) this.#reread();
    else this.#begin();
  }

  /** Start on another day's board, or on the other choice. */
  #begin() {
    const signal = this.#nextBoard();
    this.#whole.element.hidden = this.#following;
    this.#narrowed.hidden = !this.#following;
    this.#narrowed.replaceChildren();
    this.#reread = () => {};
    if (!this.#following || !this.#view) return;
    const { id } = this.#view.race;
    const nextList = restartable(signal);
    render(this.#narrowed, h("p", "empty", t("Looking for those you follow…")));
    watchFollowed((players) => {
      const lifetime = nextList();
      this.#reread = () => {};
      if (!players) return;
      if (!players.length) return render(this.#narrowed, followingNobody());
      const withBots = players.some(({ bot }) => bot);
      /** @param {unknown} error */
      const failed = (error) => render(this.#narrowed, h("p", "empty", errorText(error)));
      this.#reread = rereading(() => this.#read(id, withBots, lifetime), REST_MS, failed, lifetime);
      this.#reread();
    }, signal);
  }

  /** @param {string} race @param {boolean} withBots @param {AbortSignal} signal */
  async #read(race, withBots, signal) {
    /** @param {boolean} bots */
    async function board(bots) {
      /** @type {RacePage} */
      const page = await get(
        `/races/${race}?following=true&limit=${MOST_ROWS}&bots=${bots}`,
        signal,
      );
      return page.race.standings;
    }
    const [people, bots] = await Promise.all([board(false), withBots ? board(true) : []]);
    if (this.#view) render(this.#narrowed, narrowedTables(this.#view, people, bots));
  }
}

// A race's table of results, a page at a time, and what can be done with its deal afterwards.

import { h, render } from "../lib/dom.js";
import { outcomeName, raceTime } from "../lib/format.js";
import { get } from "../net/api.js";
import { isMe } from "../net/session.js";
import { button } from "./controls.js";
import { playerLink, progress } from "./parts.js";
import { practise, showSolution } from "./start.js";

const PAGE = 25;
/** The row after the first page says if there is a second. `entrants` can't: it counts both boards. */
export const STANDINGS_NEEDED = PAGE + 1;

/** @param {ListedRace} race */
export function isOver({ state }) {
  return state === "finished" || state === "cancelled";
}

/** Where a race's standings are. Without the query, an entrant would be sent to their game. @param {ListedRace} race */
export function raceAddress({ id, kind, variant, date, state }) {
  if (kind === "daily") return `/daily/${variant}?date=${date}`;
  return state === "running" ? `/race/${id}?standings` : `/race/${id}`;
}

/** A winner's time, or how the game stands. @param {Standing} standing */
export function resultOf({ outcome, elapsed_ms }) {
  return outcome === "won" ? raceTime(elapsed_ms ?? 0) : outcomeName(outcome);
}

/** @param {Standing} standing @param {string} race */
function row(standing, race) {
  const { rank, player, game, home, moves, outcome } = standing;
  const verb = outcome ? "Replay" : "Watch";
  return h(
    "tr",
    isMe(player) ? "mine" : "",
    h("td", "rank", h("span", outcome === "won" && rank <= 3 ? `medal place-${rank}` : "", rank)),
    h("th", { scope: "row" }, playerLink(player)),
    h("td", "home", h("div", "", progress(home), home)),
    h("td", "number wide-only", moves),
    h("td", outcome === "won" ? "number strong" : "number muted", resultOf(standing)),
    h(
      "td",
      "act",
      game &&
        button(verb, `/game/${game}?race=${race}`, {
          icon: outcome ? "play" : "eye",
          kind: "bare quiet",
          name: `${verb} ${player.name}`,
        }),
    ),
  );
}

/** A fetched page stands still, so the player's row on it gives way to the live one. @param {Standing[]} rows @param {Standing} mine */
function withOwn(rows, mine) {
  return [...rows.filter(({ player }) => !isMe(player)), mine].sort((a, b) => a.rank - b.rank);
}

export class Standings {
  element = h("div", "stack");
  #offset = 0;
  #bots = false;
  /** A page other than the live first one. @type {RacePage | null} */
  #fetched = null;
  /** @type {[Race, Standing | null] | null} */
  #live = null;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
  }

  /** @param {Race} race @param {Standing | null} mine */
  show(race, mine) {
    this.#live = [race, mine];
    const rows = (this.#fetched?.race ?? race).standings.slice(0, PAGE);
    const more = this.#offset + PAGE < (this.#fetched?.total ?? race.standings.length);
    const shown = mine?.player.bot === this.#bots ? withOwn(rows, mine) : rows;
    const turn =
      (/** @type {number} */ offset, bots = this.#bots) =>
      () =>
        this.#turn(race.id, offset, bots);
    const heading = (/** @type {string} */ text, kind = "") =>
      h("th", { scope: "col", class: kind }, text);
    render(
      this.element,
      rows.length
        ? h(
            "table",
            "standings",
            h(
              "thead",
              "",
              h(
                "tr",
                "",
                heading("#", "rank"),
                heading("Player"),
                heading("Home", "home"),
                heading("Moves", "number wide-only"),
                heading("Result", "number"),
                h("th", "act", h("span", "unseen", "Game")),
              ),
            ),
            h(
              "tbody",
              "",
              shown.map((standing) => row(standing, race.id)),
            ),
          )
        : h("p", "empty", this.#bots ? "No bot has entered." : "Nobody is on the board."),
      h(
        "div",
        "buttons",
        this.#offset > 0 &&
          button("Higher", turn(this.#offset - PAGE), { icon: "back", kind: "small" }),
        more && button("Lower", turn(this.#offset + PAGE), { icon: "forward", kind: "small" }),
        race.kind === "daily" &&
          button(this.#bots ? "Show people" : "Show bots", turn(0, !this.#bots), { kind: "small" }),
        button("CSV", `/api/races/${race.id}/standings.csv${this.#bots ? "?bots=true" : ""}`, {
          icon: "download",
          kind: "small",
          download: "standings.csv",
        }),
      ),
    );
  }

  /** @param {string} id @param {number} offset @param {boolean} bots */
  async #turn(id, offset, bots) {
    this.#fetched =
      offset || bots
        ? await get(`/races/${id}?offset=${offset}&limit=${PAGE}&bots=${bots}`, this.#signal)
        : null;
    this.#offset = offset;
    this.#bots = bots;
    if (this.#live) this.show(...this.#live);
  }
}

/** For a race that is over. @param {Race} race @param {AbortSignal} signal */
export function dealButtons({ id, variant, custom }, signal) {
  /** @param {typeof practise} use */
  const withDeal = (use) => async () => {
    /** @type {RacePage} */
    const { reveal } = await get(`/races/${id}?limit=1`, signal);
    if (reveal) await use(variant, reveal, signal);
  };
  return [
    button("Practise this deal", withDeal(practise)),
    !custom && button("Show a solution", withDeal(showSolution)),
  ];
}

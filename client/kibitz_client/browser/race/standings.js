// A race's standings, a page at a time, and what can be done with its deal afterwards.

import { csvButton, PAGE, standingRow, standingsTable, withOwn } from "../contest/standings.js";
import { practise } from "../deal/start.js";
import { whatCounts } from "../game/progress.js";
import { h, render } from "../lib/dom.js";
import { caveat } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { get, variantOf } from "../net/api.js";
import { button, pageButton } from "../ui/controls.js";
import { spokenName } from "../ui/names.js";
import { progress } from "../ui/parts.js";
import { styled } from "../ui/router.js";
import { mayRun, removeEntrantButton } from "./host.js";
import { tieMark } from "./marks.js";
import { howRanked, whyFirst } from "./ranking.js";
import { assistance, isOver, rankedCount, rankOf, resultOf } from "./words.js";

const UNCONFIRMED = t(
  "A very fast win is unconfirmed unless its player has also shown that pace on a fresh deal. It ranks after the clean wins.",
);
const WHILE_PLAYING = t("The other boards are hidden from you until your own game ends.");

/** Whether this is a daily whose other boards the viewer would be refused. @param {RaceView} view */
function isSealedDaily({ race, you }) {
  const unsealing = you?.outcome === "won" && !caveat(you) && !you.player.bot;
  return race.kind === "daily" && !isOver(race) && !unsealing;
}

/** The way to an entrant's game. A sealed one's page shows only its progress. @param {Standing} standing @param {RaceView} view */
function gameButton(standing, view) {
  const { game, outcome } = standing;
  const [who, kind] = [{ player: spokenName(standing) }, "bare quiet"];
  const address = `/game/${game}`;
  if (isSealedDaily(view) && game !== view.you?.game)
    return button(tContext("a game whose cards are hidden", "Sealed"), address, {
      icon: "lock",
      kind,
      name: t("Sealed game of {player}", who),
    });
  return outcome
    ? button(tContext("a button that plays a game back", "Replay"), address, {
        icon: "play",
        kind,
        name: t("Replay {player}", who),
      })
    : button(tContext("a button that leads to a live game", "Watch"), address, {
        icon: "eye",
        kind,
        name: t("Watch {player}", who),
      });
}

/** @param {Standing} standing @param {RaceView} view @param {Standing[]} among */
function row(standing, view, among) {
  const { race, absent } = view;
  const { game, moves, outcome } = standing;
  const note = [assistance(standing, race), tieMark(standing, race, among)];
  return standingRow(
    standing,
    { rank: rankOf(standing), scored: outcome === "won", note },
    h("td", "home", h("div", "", progress(standing.progress, race.variant), standing.progress)),
    h("td", "number wide-only", moves),
    h("td", outcome === "won" ? "number strong" : "number muted", resultOf(standing, absent)),
    h("td", "act", game && gameButton(standing, view)),
    mayRun(race) && h("td", "act wide-only", removeEntrantButton(race, standing)),
  );
}

/** @param {RaceView} view @param {Standing[]} standings */
export function resultsTable(view, standings) {
  const rows = standings.map((standing) => row(standing, view, standings));
  return standingsTable(
    "standings",
    [
      ["home", variantOf(view.race.variant).progress.label],
      ["number wide-only", t("Moves")],
      ["number", t("Result")],
      ["act", h("span", "unseen", t("Game"))],
      mayRun(view.race) && [
        "act wide-only",
        h("span", "unseen", tContext("take a player out of a race or a tournament", "Remove")),
      ],
    ],
    rows,
  );
}

/** What the table doesn't say for itself. @param {RaceView} view @param {Standing[]} shown */
function footnotes({ race, you }, shown) {
  const variant = variantOf(race.variant);
  return [
    shown.some(({ moves, outcome }) => moves && outcome !== "won") && howRanked(race, variant),
    shown.some(({ unconfirmed }) => unconfirmed) && UNCONFIRMED,
    race.boards === "open" && you?.game && !you.outcome && WHILE_PLAYING,
  ].map((words) => words && h("small", "muted", words));
}

export class RaceStandings {
  #listing = h("div", "stack");
  element = h("div", "stack whole-names", this.#listing);
  /** The race that is charted, or soon will be. @type {{id: string, chart?: Element | null} | null} */
  #charted = null;
  #offset = 0;
  #bots = false;
  /** A page other than the live first one. @type {RacePage | null} */
  #fetched = null;
  /** @type {RaceView | null} */
  #live = null;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
  }

  /** @param {RaceView} view */
  show(view) {
    const { race, you } = view;
    const before = this.#live?.race;
    this.#live = view;
    if (race.id !== before?.id) [this.#offset, this.#bots, this.#fetched] = [0, false, null];
    // A fetched page mustn't go on showing somebody who has been removed.
    else if (this.#fetched && race.entrants < before.entrants)
      this.#turn(race.id, this.#offset, this.#bots).catch(() => {});
    const rows = (this.#fetched?.race ?? race).standings.slice(0, PAGE);
    const more = this.#offset + PAGE < rankedCount(race, this.#bots);
    const onBoard = you && (race.kind !== "daily" || you.player.bot === this.#bots);
    const shown = onBoard ? withOwn(rows, you) : rows;
    const turn =
      (/** @type {number} */ offset, bots = this.#bots) =>
      () =>
        this.#turn(race.id, offset, bots);

    const variant = variantOf(race.variant);
    const why = isOver(race) && !this.#fetched && whyFirst(race, variant);

    this.#chart(view);
    render(
      this.#listing,
      // Both are always there, so that the table and its buttons are kept when their words change.
      h("p", { hidden: !why }, why),
      h("small", { class: "muted", hidden: !whatCounts(variant) }, whatCounts(variant)),
      rows.length
        ? resultsTable(view, shown)
        : h("p", "empty", this.#bots ? t("No bot has entered.") : t("Nobody is on the board.")),
      h(
        "div",
        "buttons",
        this.#offset > 0 &&
          pageButton(
            tContext("the page of better ranks", "Higher"),
            "back",
            turn(this.#offset - PAGE),
          ),
        more &&
          pageButton(
            tContext("the page of worse ranks", "Lower"),
            "forward",
            turn(this.#offset + PAGE),
          ),
        race.kind === "daily" &&
          button(this.#bots ? t("Show people") : t("Show bots"), turn(0, !this.#bots), {
            kind: "small",
          }),
        csvButton(`/api/races/${race.id}/standings.csv${this.#bots ? "?bots=true" : ""}`),
      ),
      footnotes(view, shown),
    );
  }

  /** Add the chart once the race has finished. If it can't be fetched, the standings are shown without it. @param {RaceView} view */
  async #chart(view) {
    const { id, state } = view.race;
    if (id === this.#charted?.id) return;
    this.#charted?.chart?.remove();
    this.#charted = state === "finished" ? { id } : null;
    const charted = this.#charted;
    if (!charted) return;
    charted.chart = await styled("chart", import("./pace.js"))
      .then(({ paceChart }) => paceChart(view, this.#signal))
      .catch(() => null);
    if (charted.chart && charted === this.#charted) this.element.append(charted.chart);
  }

  /** @param {string} id @param {number} offset @param {boolean} bots */
  async #turn(id, offset, bots) {
    /** @type {RacePage | null} */
    const fetched =
      offset || bots
        ? await get(`/races/${id}?offset=${offset}&limit=${PAGE}&bots=${bots}`, this.#signal)
        : null;
    if (id !== this.#live?.race.id) return; // Midnight has come meanwhile.
    [this.#offset, this.#bots, this.#fetched] = [offset, bots, fetched];
    this.show(this.#live);
  }
}

/** The buttons for practising the deal of a race that is over, and for its solution. @param {Race} race @param {AbortSignal} signal */
export function dealButtons(race, signal) {
  async function practiseDeal() {
    /** @type {RacePage} */
    const { reveal } = await get(`/races/${race.id}?limit=1`, signal);
    if (reveal) await practise(race, reveal, signal);
  }
  return [
    button(t("Practise this deal"), practiseDeal),
    !race.custom && button(t("Show a solution"), `/race/${race.id}?solution`),
  ];
}

// A tournament's members, a page at a time: who is here, and once a round is scored, their points.

import { removeButton } from "../contest/host.js";
import {
  chip,
  csvButton,
  PAGE,
  standingRow,
  standingsTable,
  withOwn,
} from "../contest/standings.js";
import { awayWord } from "../contest/words.js";
import { h, render } from "../lib/dom.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { get } from "../net/api.js";
import { tournaments } from "../net/contests.js";
import { button, pageButton } from "../ui/controls.js";
import { isLeague, isScored, mayManage, memberCount } from "./words.js";

/** The most rows that the server keeps live. */
const LIVE_ROWS = 100;
/** The width of a row without its rounds, and the width of each round. */
const [ROW_PX, ROUND_PX] = [210, 44];

/** @typedef {(standing: TournamentStanding) => "here" | "away" | ""} Presence */

/** @param {Tournament} tournament @param {TournamentStanding} standing */
function removeMemberButton(tournament, standing) {
  const consequence = t(
    "They leave the table and every unfinished round, and can't come back. Nobody else's points change.",
  );
  return mayManage(tournament) && removeButton(tournaments, tournament, standing, consequence);
}

/** @param {Tournament} tournament @param {TournamentStanding[]} rows @param {ListedRace[]} rounds the columns @param {Presence} presence */
function pointsTable(tournament, rows, rounds, presence) {
  const managing = mayManage(tournament);
  /** @param {TournamentStanding} standing */
  function row(standing) {
    const { rank, points, left } = standing;
    const note = left
      ? tContext("a member who has left the tournament", "left")
      : presence(standing) === "away" && awayWord();
    return standingRow(
      standing,
      { rank, scored: points > 0, note: note && h("small", "aid", note) },
      rounds.map(({ round }) => h("td", "round muted", standing.rounds[(round ?? 0) - 1] ?? "–")),
      h("td", "total strong", points),
      managing && h("td", "act", removeMemberButton(tournament, standing)),
    );
  }
  /** @type {(round: ListedRace) => [string, HTMLElement]} */
  const heading = ({ id, round }) => {
    const numbered = { number: round ?? 0 };
    // Translators: "Round 3" in one letter, over a narrow column.
    const brief = t("R{number}", numbered);
    return ["round", h("a", { href: `/race/${id}`, title: t("Round {number}", numbered) }, brief)];
  };
  return standingsTable(
    "standings points",
    [
      ...rounds.map(heading),
      ["total", t("Total")],
      managing && [
        "act",
        h("span", "unseen", tContext("take a player out of a race or a tournament", "Remove")),
      ],
    ],
    rows.map(row),
  );
}

export class TournamentStandings {
  element = h("section", "panel whole-names");
  #offset = 0;
  /** How many of the latest rounds are turned off the right edge. */
  #skipped = 0;
  /** The page, for when the live rows don't reach it. @type {Tournament | null} */
  #fetched = null;
  #fetching = false;
  /** @type {TournamentView | null} */
  #view = null;
  #resize;
  #signal;

  /** @param {(top: number) => void} resize asks for that many live rows @param {AbortSignal} signal */
  constructor(resize, signal) {
    this.#resize = resize;
    this.#signal = signal;
    addEventListener("resize", () => this.#draw(), { signal });
  }

  get #size() {
    return this.#view && isScored(this.#view.tournament) ? PAGE : LIVE_ROWS;
  }

  /** @param {TournamentView} view */
  show(view) {
    this.#view = view;
    const { id, ranked, rev } = view.tournament;
    const size = this.#size;
    if (this.#offset >= ranked) this.#offset = Math.max(0, Math.ceil(ranked / size) - 1) * size;
    const live = this.#offset + size <= LIVE_ROWS;
    this.#resize(live ? this.#offset + size : PAGE);
    if (!live && !this.#fetching && (this.#fetched?.rev ?? 0) < rev)
      this.#turn(id, this.#offset).catch(() => {}); // A lasting failure is the page's too.
    this.#draw();
  }

  /** @param {string} id @param {number} offset */
  async #turn(id, offset) {
    const from = this.#offset;
    this.#fetching = true;
    /** @type {TournamentPage} */
    const page = await get(`/tournaments/${id}?offset=${offset}&limit=${this.#size}`, this.#signal);
    this.#fetching = false;
    // If this only refreshed a page that the visitor has since left, it mustn't take them back.
    if (offset === from && from !== this.#offset) return;
    [this.#offset, this.#fetched] = [offset, page.tournament];
    if (this.#view) this.show(this.#view);
    if (offset !== from) this.element.scrollIntoView();
  }

  #draw() {
    if (!this.#view) return;
    const { tournament, you, away } = this.#view;
    const { id, standings, ranked, members, state } = tournament;
    const [from, size, scored] = [this.#offset, this.#size, isScored(tournament)];
    const to = Math.min(from + size, ranked);
    const live = standings.length >= to || !this.#fetched;
    const page = live ? standings.slice(from, to) : (this.#fetched?.standings ?? []);
    const rows = you ? withOwn(page, you) : page;
    // Who is here matters only to those who play at the same time.
    const meeting = state === "open" && !isLeague(tournament);
    /** @type {Presence} */
    const presence = ({ player }) => {
      if (!meeting || !standings.some((one) => one.player.id === player.id)) return "";
      return away.includes(player.id) ? "away" : "here";
    };
    const { columns, buttons } = this.#columns(tournament);
    const here = meeting && members > 0 && standings.length >= ranked;
    const turn = (/** @type {number} */ offset) => () => this.#turn(id, offset);
    const gathered = members ? memberCount(members) : t("Nobody has joined");
    render(
      this.element,
      h(
        "div",
        "spread wrap",
        h("h2", "", scored ? tContext("a tournament's standings", "Table") : gathered),
        here &&
          h(
            "span",
            "muted",
            tPlural(
              { one: "{n} of {members} here", other: "{n} of {members} here" },
              members - away.length,
              { members },
            ),
          ),
        buttons,
      ),
      scored
        ? pointsTable(tournament, rows, columns, presence)
        : h(
            "ul",
            { class: "chips", "aria-label": t("Members") },
            rows
              .filter(({ left }) => !left)
              .map((one) =>
                chip(one, tournament, presence(one), removeMemberButton(tournament, one)),
              ),
          ),
      h(
        "div",
        "buttons",
        ranked > size && [
          pageButton(
            scored
              ? tContext("the page of better ranks", "Higher")
              : tContext("a page of a list", "Previous"),
            "back",
            turn(Math.max(0, from - size)),
            !from,
          ),
          pageButton(
            scored
              ? tContext("the page of worse ranks", "Lower")
              : tContext("a page of a list", "Next"),
            "forward",
            turn(to),
            to >= ranked,
          ),
          h(
            "small",
            "muted",
            t("{first} to {last} of {all}", { first: from + 1, last: to, all: ranked }),
          ),
        ],
        scored && csvButton(`/api/tournaments/${id}/standings.csv`),
      ),
    );
  }

  /** As many scored rounds as fit, and buttons to the rest: scrolling sideways would unpin the visitor's row. @param {Tournament} tournament */
  #columns(tournament) {
    const scored = tournament.rounds.filter(({ state }) => state === "finished");
    const fewest = mayManage(tournament) ? 2 : 3; // A host's Remove buttons take a column.
    const fit = Math.max(fewest, Math.floor((this.element.clientWidth - ROW_PX) / ROUND_PX) - 2);
    const end = Math.max(fit, scored.length - this.#skipped);
    /** @param {string} label @param {"back" | "forward"} icon @param {number} step @param {boolean} disabled */
    const turn = (label, icon, step, disabled) =>
      button(
        label,
        () => {
          this.#skipped = Math.max(0, scored.length - end - step);
          this.#draw();
        },
        { icon, kind: "small bare", disabled },
      );
    return {
      columns: scored.slice(end - fit, end),
      buttons:
        scored.length > fit &&
        h(
          "div",
          "buttons",
          turn(t("Earlier rounds"), "back", -fit, end === fit),
          turn(t("Later rounds"), "forward", fit, end >= scored.length),
        ),
    };
  }
}

// A tournament's members, a page at a time: who is here, and once a round is scored, their points.

import { h, render } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { get } from "../net/api.js";
import { isMe } from "../net/session.js";
import { askTournament } from "../net/tournaments.js";
import { chip } from "../race/gathering.js";
import { PAGE, withOwn } from "../race/standings.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { playerLink, spokenName } from "../ui/names.js";
import { isLeague, isScored, mayManage } from "./words.js";

/** The most rows that the server keeps live. */
const LIVE_ROWS = 100;
/** What a row needs beside its rounds, and what each of those needs. */
const [ROW_PX, ROUND_PX] = [210, 44];

/** @typedef {(standing: TournamentStanding) => "here" | "away" | ""} Presence */

/** @param {Tournament} tournament @param {TournamentStanding} standing */
function removeButton(tournament, standing) {
  if (!mayManage(tournament) || isMe(standing.player)) return null;
  const name = `Remove ${spokenName(standing)}`;
  const remove = () =>
    confirm(
      `${name}?`,
      "They leave the table and every unfinished round, and can't come back. Nobody else's points change.",
      "Remove",
      (signal) =>
        askTournament(
          "tournament.remove",
          { tournament: tournament.id, player: standing.player.id },
          signal,
        ),
    );
  return button("Remove", remove, { icon: "close", kind: "bare quiet", name });
}

/** @param {Tournament} tournament @param {TournamentStanding[]} rows @param {ListedRace[]} rounds the columns @param {Presence} presence */
function pointsTable(tournament, rows, rounds, presence) {
  const managing = mayManage(tournament);
  /** @param {TournamentStanding} standing */
  function row(standing) {
    const { rank, player, points, left } = standing;
    const note = left ? "left" : presence(standing) === "away" && "away";
    return h(
      "tr",
      isMe(player) ? "mine" : "",
      h("td", "rank", h("span", points && rank <= 3 ? `medal place-${rank}` : "", rank)),
      h("th", { scope: "row" }, playerLink(player, standing), note && h("small", "aid", note)),
      rounds.map(({ round }) => h("td", "round muted", standing.rounds[(round ?? 0) - 1] ?? "–")),
      h("td", "total strong", points),
      managing && h("td", "act", removeButton(tournament, standing)),
    );
  }
  /** @param {string} kind @param {string | HTMLElement} content */
  const heading = (kind, content) => h("th", { scope: "col", class: kind }, content);
  return h(
    "table",
    "standings points",
    h(
      "thead",
      "",
      h(
        "tr",
        "",
        heading("rank", "#"),
        heading("", "Player"),
        rounds.map(({ id, round }) =>
          heading("round", h("a", { href: `/race/${id}`, title: `Round ${round}` }, `R${round}`)),
        ),
        heading("total", "Total"),
        managing && heading("act", h("span", "unseen", "Remove")),
      ),
    ),
    h("tbody", "", rows.map(row)),
  );
}

export class Table {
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
    // A page that was only being read again mustn't undo a turn.
    if (offset === from && from !== this.#offset) return;
    [this.#offset, this.#fetched] = [offset, page.tournament];
    if (this.#view) this.show(this.#view);
    if (offset !== from) this.element.scrollIntoView();
  }

  #draw() {
    if (!this.#view) return;
    const { tournament, you, away } = this.#view;
    const { id, standings, ranked, members, host, state } = tournament;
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
    const gathered = members ? count(members, "member") : "Nobody has joined";
    render(
      this.element,
      h(
        "div",
        "spread wrap",
        h("h2", "", scored ? "Table" : gathered),
        here && h("span", "muted", `${members - away.length} of ${members} here`),
        buttons,
      ),
      scored
        ? pointsTable(tournament, rows, columns, presence)
        : h(
            "ul",
            { class: "chips", "aria-label": "Members" },
            rows
              .filter(({ left }) => !left)
              .map((one) => chip(one, host, presence(one), removeButton(tournament, one))),
          ),
      h(
        "div",
        "buttons",
        ranked > size && [
          button(scored ? "Higher" : "Previous", () => this.#turn(id, Math.max(0, from - size)), {
            icon: "back",
            kind: "small",
            disabled: !from,
          }),
          button(scored ? "Lower" : "Next", () => this.#turn(id, to), {
            icon: "forward",
            kind: "small",
            disabled: to >= ranked,
          }),
          h("small", "muted", `${from + 1} to ${to} of ${ranked.toLocaleString("en")}`),
        ],
        scored &&
          button("CSV", `/api/tournaments/${id}/standings.csv`, {
            icon: "download",
            kind: "small",
            download: "standings.csv",
          }),
      ),
    );
  }

  /** As many scored rounds as fit, and buttons to the rest: scrolling sideways would unpin the visitor's row. @param {Tournament} tournament */
  #columns({ rounds }) {
    const scored = rounds.filter(({ state }) => state === "finished");
    const fit = Math.max(3, Math.floor((this.element.clientWidth - ROW_PX) / ROUND_PX) - 2);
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
          turn("Earlier rounds", "back", -fit, end === fit),
          turn("Later rounds", "forward", fit, end >= scored.length),
        ),
    };
  }
}

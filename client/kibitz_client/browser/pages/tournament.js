// /tournament/{id}: joining, the rounds, the table and the podium.

import { h } from "../lib/dom.js";
import { followTournament } from "../net/tournaments.js";
import { PAGE } from "../race/standings.js";
import { Banner } from "../tournament/banner.js";
import "../tournament/own.js";
import { invite } from "../contest/invitation.js";
import { Rounds } from "../tournament/rounds.js";
import { Table } from "../tournament/table.js";
import { isLeague, isScored, mayManage } from "../tournament/words.js";
import { entitle } from "../ui/router.js";

/** @param {import("../ui/router.js").Visit} visit */
export function tournamentPage({ root, id, signal, failed }) {
  const [banner, rounds] = [new Banner(signal), new Rounds(signal)];
  const table = new Table((top) => resize(top), signal);
  const invitation = invite("tournament", id);
  const body = h("div", "tournament-panels", rounds.element, table.element, invitation);

  /** @param {TournamentView} view */
  function changed(view) {
    const { title, state, locked } = view.tournament;
    if (!body.isConnected) root.replaceChildren(h("div", "page", banner.element, body));
    entitle(title);
    invitation.hidden = locked || state !== "open";
    const toDo = mayManage(view.tournament) || isLeague(view.tournament);
    body.classList.toggle("table-first", isScored(view.tournament) && !toDo);
    banner.show(view);
    rounds.show(view);
    table.show(view);
  }

  const resize = followTournament(id, PAGE, { changed, failed }, signal);
}

// /tournament/{id}: joining, the rounds, the standings and the podium.

import { PAGE } from "../contest/standings.js";
import { h } from "../lib/dom.js";
import { contestModeration } from "../moderation/contest.js";
import { tournaments } from "../net/contests.js";
import { TournamentBanner } from "../tournament/banner.js";
import "../tournament/own.js";
import { invite } from "../contest/invitation.js";
import { Rounds } from "../tournament/rounds.js";
import { TournamentStandings } from "../tournament/standings.js";
import { isLeague, isScored, mayManage } from "../tournament/words.js";
import { setTitle } from "../ui/router.js";

/** @param {import("../ui/router.js").Visit} visit */
export function tournamentPage({ root, id, signal, failed }) {
  const [banner, rounds] = [new TournamentBanner(signal), new Rounds(signal)];
  const standings = new TournamentStandings((top) => resize(top), signal);
  const showModeration = contestModeration(banner.section, "tournament");
  const invitation = invite("tournament", id);
  const body = h("div", "tournament-panels", rounds.element, standings.element, invitation);

  /** @param {TournamentView} view */
  function changed(view) {
    const { title, state, locked } = view.tournament;
    if (!body.isConnected) root.replaceChildren(h("div", "page", banner.section, body));
    setTitle(title);
    invitation.hidden = locked || state !== "open";
    const toDo = mayManage(view.tournament) || isLeague(view.tournament);
    body.classList.toggle("standings-first", isScored(view.tournament) && !toDo);
    banner.show(view);
    showModeration(view.tournament);
    rounds.show(view);
    standings.show(view);
  }

  const resize = tournaments.follow(id, PAGE, { changed, failed }, signal);
}

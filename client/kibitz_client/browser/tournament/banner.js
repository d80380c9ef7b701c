// The top of a tournament's page: where it stands, and joining, leaving and running it.

import { Banner, bannerTitle, join, joinedButton } from "../contest/banner.js";
import { CohostNames } from "../contest/cohost-names.js";
import { cohostsButton, lockButton } from "../contest/host.js";
import { screenButton } from "../contest/invitation.js";
import { h, render } from "../lib/dom.js";
import { count, ordinal } from "../lib/format.js";
import { tournaments } from "../net/contests.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { nameOf } from "../ui/names.js";
import { dotted } from "../ui/parts.js";
import { podium } from "./podium.js";
import { isLeague, isMember, isScored, mayManage, unfinishedRounds } from "./words.js";

/** @param {TournamentView} view */
function situation(view) {
  const { tournament, you, barred } = view;
  if (tournament.state !== "open")
    return tournament.standings[0]?.points ? "" : "It ended before anybody scored.";
  if (mayManage(tournament) && !isScored(tournament))
    return tournament.locked
      ? "It is locked, so nobody new can join."
      : "Share the link, and lock it when everyone is here.";
  if (isMember(view)) {
    if (isLeague(tournament)) return "You're in. Play each round before it closes.";
    return "You're in. Keep any page of this site open, and it takes you to each deal.";
  }
  if (you) return "You have left, and keep your points.";
  return (
    !barred &&
    "Each round is one deal for everyone. You score a point for playing, and one for each player you beat."
  );
}

/** @param {TournamentView} view */
function ownPlace({ tournament, you }) {
  if (!you || !isScored(tournament)) return "";
  const verb = tournament.state === "open" ? "are" : "came";
  return `You ${verb} ${ordinal(you.rank)} of ${tournament.ranked.toLocaleString("en")}, with ${count(you.points, "point")}.`;
}

/** @param {Tournament} tournament */
function leave(tournament) {
  const { id, locked } = tournament;
  const hosting = mayManage(tournament) ? " You keep a host's controls." : "";
  const back = locked
    ? "It is locked, so you can't join again."
    : "You can join again, unless it has been locked.";
  confirm(
    "Leave this tournament?",
    `You keep your points, and give up the rounds that you haven't been dealt. ${back}${hosting}`,
    "Leave",
    (signal) => tournaments.change("leave", id, signal),
  );
}

/** @param {Tournament} tournament */
function end(tournament) {
  const unfinished = unfinishedRounds(tournament).length;
  const cut = unfinished
    ? `It has ${count(unfinished, "unfinished round")}: running ones are ended and scored, and waiting ones cancelled. `
    : "";
  confirm(
    "End the tournament?",
    `${cut}The table becomes final, and this can't be undone.`,
    "End it",
    (signal) => tournaments.change("end", tournament.id, signal),
  );
}

export class TournamentBanner extends Banner {
  #podium = h("div", "podium-place whole-names");
  section = h("section", "banner felt tournament", this.element, this.#podium);
  /** Whether Join was pressed on this page. */
  #joined = false;
  /** @type {TournamentView | null} */
  #view = null;
  #cohosts = new CohostNames(() => this.#view && this.show(this.#view), this.signal);

  /** @param {TournamentView} view */
  show(view) {
    this.#view = view;
    const { tournament, barred } = view;
    const { id, title, host, members, rounds, locked, standings } = tournament;
    const open = tournament.state === "open";
    const member = open && isMember(view);
    const joinable = open && !member && !barred;
    const [place, words] = [ownPlace(view), situation(view)];
    const hostStanding = standings.find(({ player }) => player.id === host.id);
    const played = rounds.filter(({ state }) => state !== "cancelled").length;
    render(
      this.words,
      h("p", "eyebrow", "Tournament hosted by ", nameOf(host, hostStanding)),
      bannerTitle(title),
      h(
        "p",
        "muted",
        dotted(
          !open && "Finished",
          count(members, "member"),
          count(played, "round"),
          open && (locked ? "locked" : tournament.audience === "public" && "public"),
        ),
      ),
      this.#cohosts.line(tournament),
      barred && !mayManage(tournament) && h("p", "barred", barred),
      place && h("p", "lead", place),
      words && h("p", "", words),
    );
    render(this.#podium, !open && podium(tournament));
    this.name.offer(joinable);
    const kind = "ghostly";
    const enter = () => {
      this.#joined = true;
      return join(tournaments, id, this.name, this.signal);
    };
    render(
      this.buttons,
      joinable && button("Join tournament", enter, { kind: "primary large" }),
      member && this.#joined && joinedButton(),
      mayManage(tournament) && lockButton(tournaments, tournament, this.signal, kind),
      mayManage(tournament) && cohostsButton(tournaments, id, this.signal, kind),
      screenButton(`/tournament/${id}`),
      member && button("Leave", () => leave(tournament), { kind }),
      mayManage(tournament) && button("End tournament", () => end(tournament), { kind }),
    );
  }
}

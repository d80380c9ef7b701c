// The top of a tournament's page: where it stands, and joining, leaving and running it.

import { Banner, bannerTitle, join, joinedButton } from "../contest/banner.js";
import { CohostNames } from "../contest/cohost-names.js";
import { cohostsButton, lockButton } from "../contest/host.js";
import { screenButton } from "../contest/invitation.js";
import { h, render } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { t, tContext, tNodes, tPlural } from "../lib/language.js";
import { tournaments } from "../net/contests.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { nameOf } from "../ui/names.js";
import { dotted } from "../ui/parts.js";
import { podium } from "./podium.js";
import { isLeague, isMember, isScored, mayManage, memberCount, unfinishedRounds } from "./words.js";

/** @param {TournamentView} view */
function situation(view) {
  const { tournament, you, barred } = view;
  if (tournament.state !== "open")
    return tournament.standings[0]?.points ? "" : t("It ended before anybody scored.");
  if (mayManage(tournament) && !isScored(tournament))
    return tournament.locked
      ? t("It is locked, so nobody new can join.")
      : t("Share the link, and lock it when everyone is here.");
  if (isMember(view)) {
    if (isLeague(tournament)) return t("You're in. Play each round before it closes.");
    return t("You're in. Keep any page of this site open, and it takes you to each deal.");
  }
  if (you) return t("You have left, and keep your points.");
  return (
    !barred &&
    t(
      "Each round is one deal for everyone. You score a point for playing, and one for each player you beat.",
    )
  );
}

/** @param {TournamentView} view */
function ownPlace({ tournament, you }) {
  if (!you || !isScored(tournament)) return "";
  const values = { place: ordinal(you.rank), field: tournament.ranked };
  if (tournament.state === "open")
    // Translators: {place} is an ordinal number, as in "2nd of 7".
    return tPlural(
      {
        one: "You are {place} of {field}, with {n} point.",
        other: "You are {place} of {field}, with {n} points.",
      },
      you.points,
      values,
    );
  // Translators: {place} is an ordinal number, as in "2nd of 7".
  return tPlural(
    {
      one: "You came {place} of {field}, with {n} point.",
      other: "You came {place} of {field}, with {n} points.",
    },
    you.points,
    values,
  );
}

/** @param {Tournament} tournament */
function leave(tournament) {
  const { id, locked } = tournament;
  const sentences = [
    t("You keep your points, and give up the rounds that you haven't been dealt."),
    locked
      ? t("It is locked, so you can't join again.")
      : t("You can join again, unless it has been locked."),
    mayManage(tournament) && t("You keep a host's controls."),
  ];
  confirm(
    t("Leave this tournament?"),
    sentences.filter(Boolean).join(" "),
    tContext("a button: leave a race or a tournament", "Leave"),
    (signal) => tournaments.change("leave", id, signal),
  );
}

/** @param {Tournament} tournament */
function end(tournament) {
  const unfinished = unfinishedRounds(tournament).length;
  const cut = tPlural(
    {
      one: "It has {n} unfinished round: running ones are ended and scored, and waiting ones cancelled.",
      other:
        "It has {n} unfinished rounds: running ones are ended and scored, and waiting ones cancelled.",
    },
    unfinished,
  );
  const final = t("The table becomes final, and this can't be undone.");
  confirm(t("End the tournament?"), unfinished ? `${cut} ${final}` : final, t("End it"), (signal) =>
    tournaments.change("end", tournament.id, signal),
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
      h(
        "p",
        "eyebrow",
        tNodes("Tournament hosted by {host}", { host: nameOf(host, hostStanding) }),
      ),
      bannerTitle(title),
      h(
        "p",
        "muted",
        dotted(
          !open && tContext("a tournament", "Finished"),
          memberCount(members),
          tPlural({ one: "{n} round", other: "{n} rounds" }, played),
          open &&
            (locked
              ? tContext("nobody new can join", "locked")
              : tournament.audience === "public" &&
                tContext("a tournament that anybody may join", "public")),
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
      joinable && button(t("Join tournament"), enter, { kind: "primary large" }),
      member && this.#joined && joinedButton(),
      mayManage(tournament) && lockButton(tournaments, tournament, this.signal, kind),
      mayManage(tournament) && cohostsButton(tournaments, id, this.signal, kind),
      screenButton(`/tournament/${id}`),
      member &&
        button(
          tContext("a button: leave a race or a tournament", "Leave"),
          () => leave(tournament),
          { kind },
        ),
      mayManage(tournament) && button(t("End tournament"), () => end(tournament), { kind }),
    );
  }
}

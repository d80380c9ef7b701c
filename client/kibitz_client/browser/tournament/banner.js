// The top of a tournament's page: where it stands, and joining, leaving and running it.

import { screenButton } from "../contest/invitation.js";
import { NameField } from "../contest/name-field.js";
import { h, render } from "../lib/dom.js";
import { count, ordinal } from "../lib/format.js";
import { askTournament } from "../net/tournaments.js";
import { heading } from "../race/banner.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { nameOf } from "../ui/names.js";
import { dotted } from "../ui/parts.js";
import { podium } from "./podium.js";
import { agenda, isLeague, isMember, isScored, mayManage } from "./words.js";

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
function leave({ id, locked }) {
  const back = locked
    ? "It is locked, so you can't join again."
    : "You can join again, unless the host locks it.";
  confirm(
    "Leave this tournament?",
    `You keep your points, and give up the rounds that you haven't been dealt. ${back}`,
    "Leave",
    (signal) => askTournament("tournament.leave", { tournament: id }, signal),
  );
}

/** @param {Tournament} tournament */
function end(tournament) {
  const unfinished = agenda(tournament).length;
  const cut = unfinished
    ? `It has ${count(unfinished, "unfinished round")}: running ones are ended and scored, and waiting ones cancelled. `
    : "";
  confirm(
    "End the tournament?",
    `${cut}The table becomes final, and this can't be undone.`,
    "End it",
    (signal) => askTournament("tournament.end", { tournament: tournament.id }, signal),
  );
}

export class Banner {
  #words = h("div", "stack whole-names");
  #name = new NameField();
  #buttons = h("div", "buttons");
  #podium = h("div", "podium-place whole-names");
  element = h(
    "section",
    "banner felt tournament",
    h("div", "stack", this.#words, this.#name.element, this.#buttons),
    this.#podium,
  );
  /** Whether Join was pressed on this page. */
  #joined = false;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
  }

  /** @param {TournamentView} view */
  show(view) {
    const { tournament, barred } = view;
    const { id, title, host, members, rounds, locked, standings } = tournament;
    const open = tournament.state === "open";
    const member = open && isMember(view);
    const joinable = open && !member && !barred;
    const [place, words] = [ownPlace(view), situation(view)];
    const played = rounds.filter(({ state }) => state !== "cancelled").length;
    render(
      this.#words,
      h(
        "p",
        "eyebrow",
        "Tournament hosted by ",
        nameOf(
          host,
          standings.find(({ player }) => player.id === host.id),
        ),
      ),
      heading(title),
      h(
        "p",
        "muted",
        dotted(
          !open && "Finished",
          count(members, "member"),
          count(played, "round"),
          open && locked && "locked",
        ),
      ),
      barred && !mayManage(tournament) && h("p", "barred", barred),
      place && h("p", "lead", place),
      words && h("p", "", words),
    );
    render(this.#podium, !open && podium(tournament));
    this.#name.offer(joinable);
    const kind = "ghostly";
    const lock = () =>
      askTournament("tournament.lock", { tournament: id, locked: !locked }, this.#signal);
    render(
      this.#buttons,
      joinable && button("Join tournament", () => this.#join(id), { kind: "primary large" }),
      // It keeps Join's place, or a double tap would land on the next button.
      member &&
        this.#joined &&
        button("Joined", () => {}, { kind: "ghostly large", icon: "check", disabled: true }),
      mayManage(tournament) && button(locked ? "Unlock" : "Lock", lock, { icon: "lock", kind }),
      screenButton(`/tournament/${id}`),
      member && button("Leave", () => leave(tournament), { kind }),
      mayManage(tournament) && button("End tournament", () => end(tournament), { kind }),
    );
  }

  /** @param {string} tournament */
  async #join(tournament) {
    this.#joined = true;
    if (await this.#name.save(this.#signal))
      await askTournament("tournament.join", { tournament }, this.#signal);
  }
}

// The top of a race's page: what is happening, and what the visitor can do about it.

import { Banner, bannerTitle, join, joinedButton } from "../contest/banner.js";
import { CohostNames } from "../contest/cohost-names.js";
import { lockButton } from "../contest/host.js";
import { screenButton } from "../contest/invitation.js";
import { rulesDialog } from "../help/dialogs.js";
import { h, render } from "../lib/dom.js";
import { clock, span, winningTime } from "../lib/format.js";
import { t, tContext, tNodes, tPluralNodes } from "../lib/language.js";
import { every } from "../lib/signals.js";
import { variantName, variantOf } from "../net/api.js";
import { races, titles, tournaments } from "../net/contests.js";
import { ask, now } from "../net/link.js";
import { button } from "../ui/controls.js";
import { nameOf } from "../ui/names.js";
import { endAbandonedButton, whoStarted, whyEntrantMayEnd } from "./absence.js";
import { calendarButton } from "./calendar.js";
import { hostDialog, mayRun, raceCohostsButton, stopButton } from "./host.js";
import { Rematch } from "./rematch.js";
import { showButton } from "./show-link.js";
import { dealButtons } from "./standings.js";
import {
  hasOwnClocks,
  isHosting,
  isOpenToJoin,
  isOver,
  roundName,
  secondsToGo,
  timetable,
  tournamentButton,
  whyCancelled,
  whyEnded,
  wordedFor,
} from "./words.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {Race} race */
function terms({ title, variant, time_limit_ms, undo, hints, late, boards, custom, tournament }) {
  const all = [
    (title || tournament) && variantName(variant),
    span(time_limit_ms),
    custom ? t("supplied deal") : t("proven winnable"),
    undo ? t("undo allowed") : t("no undo"),
    hints ? t("hints allowed") : t("no hints"),
    boards === "open" ? t("open boards") : t("sealed boards"),
    late && t("late entry"),
    tournament && t("members only"),
  ];
  return all.filter(Boolean).join(" · ");
}

/** @param {RaceView} view */
function whileOpen({ race, you, barred, gathering }) {
  if (isHosting(race))
    return race.locked
      ? t("The race is locked, so nobody new can join. Start when you are ready.")
      : t("Share the link, and start when everyone is here.");
  if (gathering?.host_gone)
    return you
      ? t("The host has gone, so you or any other entrant can start the race.")
      : t("The host has gone, so any entrant can start the race.");
  if (you && race.cohosts.length && !gathering?.may_start)
    return t("You're in. The host or a co-host starts the countdown.");
  if (you)
    return gathering?.may_start
      ? t("You're in. You or the host can start the countdown.")
      : t("You're in. The host starts the countdown.");
  return !barred && t("Everyone gets the same deal at the same moment. The fastest win takes it.");
}

/** @param {RaceView} view */
function onOwnClock({ race, you, barred }) {
  if (you) return you.outcome ? t("That was your attempt.") : t("Your clock is running.");
  if (barred || (race.state === "running" && !isOpenToJoin(race))) return "";
  return t(
    "Pressing Play deals your cards and starts your own clock, which can't be paused. You get one attempt and {duration}.",
    { duration: span(race.time_limit_ms) },
  );
}

/** @param {Race} race */
function verdict(race) {
  const [first] = race.standings;
  if (race.state === "cancelled") return whyCancelled(race);
  if (first?.outcome !== "won") return t("Nobody brought every card home.");
  const tied = race.standings.filter(({ rank }) => rank === first.rank).length - 1;
  const winner = { player: nameOf(first.player, first), time: winningTime(first) };
  // Translators: {time} may have a word after it, as in "4:07.3, assisted".
  if (!tied) return tNodes("{player} won in {time}.", winner);
  return tPluralNodes(
    {
      one: "{player} won in {time}, tied with {n} other.",
      other: "{player} won in {time}, tied with {n} others.",
    },
    tied,
    winner,
  );
}

/** What kind of contest it is, and who hosts it. @param {Race} race */
function eyebrow({ host, tournament, standings }) {
  const title = tournament && titles.get(tournament);
  const name = title && h("bdi", "", title);
  if (!host) return tournament ? name || t("Tournament") : tContext("a kind of contest", "Race");
  const standing = standings.find(({ player }) => player.id === host.id);
  const values = { host: nameOf(host, standing), tournament: name };
  if (name) return tNodes("{tournament} hosted by {host}", values);
  return tournament
    ? tNodes("Tournament hosted by {host}", values)
    : tNodes("Race hosted by {host}", values);
}

/** @param {RaceView} view @returns {Child[]} */
function situation(view) {
  const { race, you, barred } = view;
  const say = (/** @type {Child} */ words) => words && h("p", "", words);
  const schedule = h("p", "lead", `${timetable(race)}.`);
  if (hasOwnClocks(race) && !isOver(race)) return [schedule, say(onOwnClock(view))];
  if (race.state === "open" && race.tournament)
    return [
      schedule,
      say(you && t("You're in. Keep any page of this site open, and it takes you to the deal.")),
    ];
  if (race.state === "open") return [say(whileOpen(view))];
  if (race.state === "countdown") {
    if (you || isHosting(race))
      return [
        h(
          "div",
          { class: "countdown", role: "timer", "aria-label": t("Seconds to the start") },
          secondsToGo(race),
        ),
        say(whoStarted(race)),
      ];
    const seconds = secondsToGo(race);
    // Translators: {seconds} is a bare number that counts down.
    return [
      say(!barred && t("You aren't in yet, and the clock starts in {seconds}.", { seconds })),
    ];
  }
  if (isOver(race))
    return [
      h("p", "lead", verdict(race)),
      say(whoStarted(race)),
      say(race.state === "finished" && whyEnded(race)),
    ];
  const left = (race.starts_at ?? 0) + race.time_limit_ms - now();
  return [
    h("p", "lead", t("Under way, with {time} left.", { time: clock(left) })),
    say(whoStarted(race)),
    say(whyEntrantMayEnd(view)),
    say(race.boards === "sealed" && t("The boards are sealed until the race is over.")),
    say(!you && !barred && t("You can still join, but the clock is already running.")),
  ];
}

export class RaceBanner extends Banner {
  /** @type {RaceView | null} */
  #view = null;
  #rematch;
  #cohosts = new CohostNames(() => this.#draw(), this.signal);

  /** @param {AbortSignal} signal */
  constructor(signal) {
    super(signal);
    this.#rematch = new Rematch(() => this.#draw(), signal);
    every(200, () => this.#draw(), signal);
  }

  /** @param {RaceView} view */
  show(view) {
    const counting = view.race.state === "countdown" && this.#view?.race.state === "open";
    if (counting && view.you) scrollTo(0, 0);
    const { tournament } = view.race;
    if (tournament && !this.#view)
      tournaments.follow(tournament, 0, { changed: () => this.#draw() }, this.signal);
    this.#view = view;
    this.#rematch.update(view);
    this.#draw();
  }

  #draw() {
    const view = this.#view;
    if (!view) return;
    const { race, you, barred } = view;
    const { tournament } = race;
    const offer = this.#rematch.offer(view);
    const joinable = !you && !barred && isOpenToJoin(race);
    render(
      this.words,
      h("p", "eyebrow", eyebrow(race)),
      bannerTitle(tournament ? roundName(race) : (race.title ?? variantName(race.variant))),
      h("p", "muted", terms(race)),
      this.#cohosts.line(race),
      barred && (tournament || !isHosting(race)) && h("p", "barred", barred),
      situation(view),
      offer.note,
    );
    this.name.offer(joinable);
    render(
      this.buttons,
      isOver(race)
        ? [
            tournament && tournamentButton(tournament, Boolean(you), "primary"),
            offer.button,
            ...dealButtons(race, this.signal),
          ]
        : this.#choices(view, joinable),
      !(you && !you.outcome) && showButton(race),
      race.state !== "cancelled" && screenButton(`/race/${race.id}`),
    );
  }

  /** @param {RaceView} view @param {boolean} joinable @returns {Child[]} */
  #choices(view, joinable) {
    const { race, you, barred, gathering } = view;
    const { signal } = this;
    const open = race.state === "open";
    const kind = "ghostly";
    const label = hasOwnClocks(race)
      ? t("Play: start the clock")
      : wordedFor(race, { race: t("Join race"), round: t("Join round") });
    const start = wordedFor(race, { race: t("Start race"), round: t("Start round") });
    const leave = () =>
      ask("race.leave", { race: race.id }, signal).then(() => races.refresh(race.id));
    return [
      joinable &&
        button(label, () => join(races, race.id, this.name, signal), { kind: "primary large" }),
      you && open && joinedButton(),
      open &&
        gathering?.may_start &&
        button(start, () => races.change("start", race.id, signal), {
          kind: joinable ? "large" : "primary large",
          disabled: !race.entrants,
        }),
      you?.game &&
        !you.outcome &&
        button(t("Back to your game"), `/game/${you.game}`, { kind: "primary" }),
      race.tournament &&
        !(you && race.state === "countdown") &&
        tournamentButton(race.tournament, Boolean(you), barred || you?.outcome ? "primary" : kind),
      you &&
        gathering &&
        button(
          race.tournament
            ? t("Sit this one out")
            : tContext("a button: leave a race or a tournament", "Leave"),
          leave,
          { kind },
        ),
      calendarButton(race, kind),
      // Once the start has shut newcomers out, there is nothing left to lock.
      mayRun(race) && isOpenToJoin(race) && lockButton(races, race, signal, kind),
      raceCohostsButton(race, signal, kind),
      mayRun(race) && stopButton(race, kind),
      endAbandonedButton(view),
      mayRun(race) && !gathering && button(t("Remove a player"), () => hostDialog(race), { kind }),
      (open || joinable) &&
        button(t("Rules"), () => rulesDialog(variantOf(race.variant), race.hints), {
          kind,
          icon: "help",
        }),
    ];
  }
}

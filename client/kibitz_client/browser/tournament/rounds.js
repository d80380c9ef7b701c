// A tournament's rounds: how each stands, the visitor's part in it, and the host's buttons.

import { playerCount } from "../contest/words.js";
import { h, render } from "../lib/dom.js";
import { span, verdict } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { every } from "../lib/signals.js";
import { variantName } from "../net/api.js";
import { races } from "../net/contests.js";
import { calendarButton } from "../race/calendar.js";
import { FollowedRaces } from "../race/followed.js";
import { ENTRANTS_LISTED, mayRun, stopButton } from "../race/host.js";
import {
  hasOwnClocks,
  isOpenToJoin,
  isOver,
  isUnderWay,
  raceAddress,
  roundName,
  timetable,
} from "../race/words.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { dotted, panel } from "../ui/parts.js";
import { leagueDialog } from "./league-form.js";
import { roundDialog } from "./round-form.js";
import { isMember, liveRound, mayManage, unfinishedRounds } from "./words.js";

/** Of a long list, how many unfinished rounds are shown and followed, and how many past ones shown. */
const [COMING, PAST] = [3, 2];

/** @param {ListedRace} race */
function awaitsLastGames(race) {
  return mayRun(race) && race.state === "running" && !hasOwnClocks(race);
}

/** How many are still playing or have yet to move, for a host who is deciding whether to end the round. @param {Race} race */
function stragglers({ standings, ranked }) {
  const left = standings.filter(({ outcome }) => !outcome);
  if (!left.length || standings.length < ranked) return "";
  const idle = left.filter(({ moves }) => !moves).length;
  const parts = [
    idle < left.length &&
      tPlural({ one: "{n} still playing", other: "{n} still playing" }, left.length - idle),
    idle > 0 && tPlural({ one: "{n} yet to move", other: "{n} yet to move" }, idle),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {ListedRace} race @param {TournamentView} view @param {RaceView} [live] */
function ownPart(race, view, live) {
  if (race.state === "finished" && view.you) {
    const points = view.you.rounds[(race.round ?? 0) - 1] ?? null;
    // Translators: {n} is a number of points.
    return points === null
      ? t("You didn't play")
      : tPlural({ one: "You scored {n}", other: "You scored {n}" }, points);
  }
  if (!live || isOver(race) || !isMember(view)) return "";
  const { you } = live;
  // Translators: {result} is such as "Won in 4:07" or "Resigned".
  if (you?.outcome) return t("You: {result}", { result: verdict(you) });
  if (you) return you.game ? t("Your clock is running") : tContext("you have joined", "You're in");
  if (!hasOwnClocks(race) || (live.barred && isOpenToJoin(race))) return t("You aren't in it");
  return race.state === "running" && t("You haven't played");
}

/** @param {ListedRace} race @param {RaceView} [live] */
function playButton(race, live) {
  if (!live || race.state !== "running") return null;
  const { you, barred } = live;
  const kind = "primary small";
  if (you) return !you.outcome && button(t("Back to your game"), `/game/${you.game}`, { kind });
  return (
    !barred &&
    isOpenToJoin(race) &&
    button(t("Play round {number}", { number: race.round ?? 0 }), `/race/${race.id}`, { kind })
  );
}

/** @param {ListedRace} race @param {Tournament} tournament @param {AbortSignal} signal */
function startButton(race, tournament, signal) {
  if (race.state !== "open" || hasOwnClocks(race)) return null;
  const numbered = { number: race.round ?? 0 };
  const start = (/** @type {AbortSignal} */ open) => races.change("start", race.id, open);
  const running = liveRound(tournament);
  const warning = running
    ? t("Round {number} isn't over, and whoever is still playing it is taken to the new deal.", {
        number: running.round ?? 0,
      })
    : race.starts_at && t("Members expect it later, and any who aren't here will miss it.");
  const next =
    !warning && unfinishedRounds(tournament).find((one) => !hasOwnClocks(one))?.id === race.id;
  return button(
    t("Start round {number}", numbered),
    () =>
      warning
        ? confirm(t("Start round {number} now?", numbered), warning, t("Start it"), start)
        : start(signal),
    {
      kind: next ? "primary small" : "small",
      disabled: !race.entrants,
    },
  );
}

export class Rounds {
  #list = h("ol", { class: "rounds", "aria-label": t("Rounds") });
  #foot = h("div", "stack");
  element = panel(t("Rounds"), this.#list, this.#foot);
  #all = false;
  /** @type {TournamentView | null} */
  #view = null;
  /** Only the view of a round itself says how the visitor stands in it. */
  #live;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    this.#live = new FollowedRaces({ changed: () => this.#draw() }, signal);
    every(500, () => this.#draw(), signal);
  }

  /** @param {TournamentView} view */
  show(view) {
    const concerned = isMember(view) || mayManage(view.tournament);
    const followed = concerned ? unfinishedRounds(view.tournament).slice(0, COMING) : [];
    const ids = followed.map(({ id }) => id);
    // Joining changes what a round says to the visitor, without always changing the round.
    if (this.#view && isMember(view) !== isMember(this.#view))
      for (const id of ids) races.refresh(id);
    this.#view = view;
    this.#live.keep(ids, (id) =>
      awaitsLastGames(followed[ids.indexOf(id)]) ? ENTRANTS_LISTED : 0,
    );
    this.#draw();
  }

  #draw() {
    const view = this.#view;
    if (!view) return;
    const { tournament } = view;
    const { rounds } = tournament;
    const near = [
      ...rounds.filter(({ state }) => state === "finished").slice(-PAST),
      ...unfinishedRounds(tournament).slice(0, COMING),
    ];
    const long = rounds.length > COMING + PAST;
    const shown = long && !this.#all ? rounds.filter((race) => near.includes(race)) : rounds;
    const unfold = () => {
      this.#all = !this.#all;
      this.#draw();
    };
    const idle = !unfinishedRounds(tournament).length;
    const managing = mayManage(tournament);
    render(
      this.#list,
      shown.map((race) => this.#row(race, view)),
    );
    render(
      this.#foot,
      !rounds.length &&
        h(
          "p",
          "muted",
          managing
            ? t("Add one round for now, or a league of them for the weeks ahead.")
            : t("No round has been added yet."),
        ),
      h(
        "div",
        "buttons",
        long &&
          button(
            this.#all ? t("Show fewer") : t("Show all {count}", { count: rounds.length }),
            unfold,
            { kind: "small" },
          ),
        managing && [
          button(t("Add a round"), () => roundDialog(tournament), {
            icon: "plus",
            kind: idle ? "primary small" : "small",
          }),
          button(t("Set up a league"), () => leagueDialog(tournament), {
            icon: "calendar",
            kind: "small",
          }),
        ],
      ),
    );
  }

  /** @param {ListedRace} listed @param {TournamentView} view */
  #row(listed, view) {
    const live = this.#live.view(listed.id);
    // Once a round is over the tournament's copy is used, since the points arrive with that copy.
    const race = live && !isOver(live.race) && live.race.rev >= listed.rev ? live.race : listed;
    const over =
      race.state === "cancelled"
        ? tContext("a race or a round", "Cancelled")
        : `${tContext("a race or a round", "Finished")} · ${playerCount(race.entrants)}`;
    const own = ownPart(race, view, live);
    return h(
      "li",
      isUnderWay(race) ? "now" : "",
      h(
        "a",
        { class: "what", href: raceAddress(race) },
        h(
          "span",
          "",
          h("bdi", "", roundName(race)),
          h("span", "muted", ` · ${variantName(race.variant)} · ${span(race.time_limit_ms)}`),
        ),
        h(
          "small",
          "",
          dotted(
            isOver(race) ? over : timetable(race),
            live && awaitsLastGames(race) && stragglers(live.race),
            own && h("strong", "", own),
          ),
        ),
      ),
      h(
        "div",
        "buttons",
        playButton(race, live),
        mayRun(race) && [
          startButton(race, view.tournament, this.#signal),
          stopButton(race, race.state === "running" ? "small" : "small quiet"),
        ],
        calendarButton(race, "small quiet"),
      ),
    );
  }
}

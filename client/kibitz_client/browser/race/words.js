// What is true of a race or a standing, and how every page says it.

import { hasHostPowers } from "../contest/roles.js";
import { h } from "../lib/dom.js";
import { appointment, ordinal, roughly } from "../lib/format.js";
import { t, tPlural } from "../lib/language.js";
import { now } from "../net/link.js";
import { isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { cleanLeader, isDuel, raceName, resultOf, roundName, standingOf } from "./basics.js";

export { cleanLeader, isDuel, raceName, resultOf, roundName, standingOf };

/** @param {ListedRace} race */
export function isOver({ state }) {
  return state === "finished" || state === "cancelled";
}

/** Whether the visitor is its host or a co-host. Whoever races the house bot is that race's host in name only. @param {ListedRace} race */
export function isHosting(race) {
  return hasHostPowers(race) && !isDuel(race);
}

/** Whether each entrant starts their own clock by joining, at any time before it closes. @param {ListedRace} race */
export function hasOwnClocks(race) {
  return race.closes_at !== null && !isDuel(race);
}

/** Whether it is neither a daily nor a tournament's round. @param {ListedRace} race */
export function isPlainRace(race) {
  return !hasOwnClocks(race) && !race.tournament;
}

/** Counting down, or running. @param {ListedRace} race */
export function isUnderWay({ state }) {
  return state === "countdown" || state === "running";
}

/** Whether the race is at a point where somebody new could join, if it weren't locked. @param {ListedRace} race */
export function isOpenToJoin(race) {
  if (hasOwnClocks(race)) return race.state === "running" && now() < (race.closes_at ?? 0);
  return race.state === "open" || (race.late && isUnderWay(race));
}

/** The one of these that suits the race. Other languages can't swap a noun alone, so each is a whole message. @template T @param {ListedRace} race @param {{race: T, round: T, duel?: T}} wordings */
export function wordedFor({ kind, tournament }, { race, round, duel = race }) {
  if (kind === "duel") return duel;
  return tournament ? round : race;
}

/** When an unfinished round is played, in this browser's time zone. @param {ListedRace} race */
export function timetable(race) {
  const { state, starts_at: starts, closes_at: closes } = race;
  if (closes === null) {
    if (state === "countdown") return t("Starts in {seconds}", { seconds: secondsToGo(race) });
    if (state === "running") return t("Under way");
    if (starts) return t("Starts {when}", { when: appointment(starts) });
    return race.cohosts.length ? t("Starts when a host says") : t("Starts when the host says");
  }
  const [start, end] = [appointment(starts ?? 0), appointment(closes)];
  if (state === "open") return t("From {start} until {end}", { start, end });
  if (!isOpenToJoin(race)) return t("Closed, and the last games are being played");
  return t("Open until {end} ({duration} left)", { end, duration: roughly(closes - now()) });
}

/** The seconds left in the countdown. It is never 0, since the deal comes a moment after the clock runs out. @param {ListedRace} race */
export function secondsToGo({ starts_at }) {
  return Math.max(1, Math.ceil(((starts_at ?? 0) - now()) / 1000));
}

/** Where a race's standings are. Without the query, an entrant would be sent to their game, and an old link to the rematch. @param {ListedRace} race */
export function raceAddress({ id, kind, variant, date, state }) {
  if (kind === "daily") return `/daily/${variant}?date=${date}`;
  return state === "running" || state === "finished" ? `/race/${id}?standings` : `/race/${id}`;
}

/** How many are ranked along with a bot, or with a person. A daily ranks bots separately. @param {Race} race @param {boolean} bot */
export function rankedCount({ kind, ranked, ranked_bots }, bot) {
  return bot && kind === "daily" ? ranked_bots : ranked;
}

/** The rank to show. Until somebody moves, everybody shares the first rank, so it is shown as a dash. @param {Partial<Standing>} standing */
export function rankOf({ rank, moves }) {
  return rank === 1 && !moves ? "–" : rank;
}

/** An entrant's place, as `2nd of 7`. @param {Race} race @param {Standing} standing */
export function placeIn(race, { rank, moves, player }) {
  const field = rankedCount(race, player.bot);
  if (rank === 1 && !moves) return t("Unplaced");
  if (field === 1 && race.date) return t("The only player");
  // Translators: {place} is an ordinal number, as in "2nd of 7".
  return t("{place} of {field}", { place: ordinal(rank), field });
}

/** As `resultOf`, where no heading says that a time is a win's. @param {Result & {moves?: number}} result */
export function resultInWords(result) {
  return result.outcome === "won"
    ? t("Won in {time}", { time: resultOf(result) })
    : resultOf(result);
}

/** Whether it is a bot's clean win, which may be below a person's slower one. @param {Partial<Standing>} standing @param {ListedRace} race */
export function ranksAsAssisted({ player, outcome, assisted, rank }, race) {
  const amongPeople = race.kind !== "daily" && !isDuel(race);
  return amongPeople && player?.bot && outcome === "won" && !assisted && rank !== 1;
}

/** The mark of a game that had help, or that ranks below the clean wins for another reason. @param {Partial<Standing>} standing @param {ListedRace} race */
export function assistance(standing, race) {
  const { assisted, unconfirmed, hints, outcome } = standing;
  if (unconfirmed) return mark(t("Unconfirmed"), "clock");
  if (ranksAsAssisted(standing, race)) return mark(t("Bots rank as assisted"));
  const why = hints ? tPlural({ one: "{n} hint", other: "{n} hints" }, hints) : t("inhuman pace");
  return assisted && mark(outcome === "won" ? t("Assisted: {why}", { why }) : why);
}

/** @param {string} words @param {"hint" | "clock"} [picture] */
function mark(words, picture = "hint") {
  return h("small", { class: "aid", title: words }, icon(picture), h("span", "", words));
}

/** That a race was cancelled, and why if that is known. @param {ListedRace} race @param {string} [cancelled] the first sentence, if the race is to be named otherwise */
export function whyCancelled(race, cancelled) {
  const { reason, tournament, cohosts } = race;
  const what = wordedFor(race, {
    race: t("This race was cancelled."),
    round: t("This round was cancelled."),
    duel: t("This duel was cancelled."),
  });
  /** @type {Record<string, string>} */
  const reasons = {
    host: cohosts.length ? t("One of its hosts called it off.") : t("Its host called it off."),
    empty: tournament ? t("Nobody was in it.") : t("Everybody left before the deal."),
    lapsed: t("Nobody started it within a day."),
  };
  return `${cancelled ?? what} ${reasons[reason ?? ""] ?? ""}`.trim();
}

/** Why a race was ended before its games were, if it was. @param {ListedRace} race */
export function whyEnded(race) {
  if (race.reason === "abandoned") return t("An entrant ended the race, since the rest were away.");
  if (race.reason !== "host") return "";
  return race.cohosts.length
    ? wordedFor(race, { race: t("A host ended the race."), round: t("A host ended the round.") })
    : wordedFor(race, {
        race: t("The host ended the race."),
        round: t("The host ended the round."),
      });
}

/** Why a game was stopped, or its player has no standing. @param {Game} game @param {RaceView} view */
export function whyStopped(game, view) {
  if (isMe(game.player) && view.barred) return view.barred;
  return game.outcome === "stopped" && standingOf(view, game.id) ? whyEnded(view.race) : "";
}

/** The way from a round to its tournament. @param {string} id @param {boolean} entrant @param {string} kind */
export function tournamentButton(id, entrant, kind) {
  return button(
    entrant ? t("Back to the tournament") : t("Go to the tournament"),
    `/tournament/${id}`,
    {
      kind,
    },
  );
}

// Why a request about a race or a tournament is refused, and why somebody is barred from one.

import { day } from "../../lib/format.js";
import { t, tPlural } from "../../lib/language.js";

/** By contest, and then by action. @type {Record<string, Record<string, string>>} */
const HOSTS_ONLY = {
  race: {
    cancel: t("Only a host can cancel a race."),
    lock: t("Only a host can lock a race."),
    remove: t("Only a host can remove somebody from a race."),
    cohost: t("Only a host can name a co-host of a race."),
    end: t("Only a host can end a race."),
  },
  tournament: {
    lock: t("Only a host can lock a tournament."),
    remove: t("Only a host can remove somebody from a tournament."),
    cohost: t("Only a host can name a co-host of a tournament."),
    end: t("Only a host can end a tournament."),
    add_round: t("Only a host can add a round to a tournament."),
  },
};

/** @type {Record<string, import("./games.js").Wording>} */
export const CONTESTS = {
  no_contest: ({ contest }) =>
    ({
      race: t("There is no such race."),
      tournament: t("There is no such tournament."),
    })[contest],
  not_host: ({ contest, action }) => HOSTS_ONLY[contest]?.[action],
  too_many_races: ({ count }) =>
    tPlural(
      {
        one: "You host {n} unfinished race. Cancel one first.",
        other: "You host {n} unfinished races. Cancel one first.",
      },
      Number(count),
    ),
  too_many_tournaments: ({ count }) =>
    tPlural(
      {
        one: "You host {n} open tournament. End one first.",
        other: "You host {n} open tournaments. End one first.",
      },
      Number(count),
    ),
  still_stopping: t("Some games are still being stopped. Try again."),

  race_open: ({ action }) =>
    ({
      end: t("The race hasn't started, so you can't end it."),
    })[action],
  race_countdown: ({ action }) =>
    ({
      join: t("The race is counting down, so you can't join it."),
      end: t("The race is counting down, so you can't end it."),
    })[action],
  race_running: ({ action }) =>
    ({
      join: t("The race has started, so you can't join it."),
      leave: t("The race has started, so you can't leave it."),
      start: t("The race has started, so you can't start it."),
      cancel: t("The race has started, so you can't cancel it."),
    })[action],
  race_finished: ({ action }) =>
    ({
      join: t("The race has finished, so you can't join it."),
      leave: t("The race has finished, so you can't leave it."),
      start: t("The race has finished, so you can't start it."),
      cancel: t("The race has finished, so you can't cancel it."),
      lock: t("The race has finished, so you can't lock it."),
      unlock: t("The race has finished, so you can't unlock it."),
      change: t("The race has finished, so you can't change it."),
      end: t("The race has finished, so you can't end it."),
    })[action],
  race_cancelled: ({ action }) =>
    ({
      join: t("The race was cancelled, so you can't join it."),
      leave: t("The race was cancelled, so you can't leave it."),
      start: t("The race was cancelled, so you can't start it."),
      lock: t("The race was cancelled, so you can't lock it."),
      unlock: t("The race was cancelled, so you can't unlock it."),
      change: t("The race was cancelled, so you can't change it."),
      end: t("The race was cancelled, so you can't end it."),
    })[action],

  race_locked: t("A host has locked this race, so nobody new can join."),
  race_full: ({ most }) =>
    tPlural(
      {
        one: "The race is full: it takes {n} entrant.",
        other: "The race is full: it takes {n} entrants.",
      },
      Number(most),
    ),
  race_time_up: t("The race's time is up, so you can't join."),
  late_for_countdown: t(
    "The race is counting down, so you can't join it. You can watch it, and then join its rematch.",
  ),
  late_for_race: t(
    "The race has started, so you can't join it. You can watch it, and then join its rematch.",
  ),
  late_for_finish: t("The race's time is up, so you can't join it. You can join its rematch."),
  removed_from_race: t("A host has removed you from this race."),
  disqualified: t("You have been disqualified from this race."),

  race_empty: t("Nobody has joined the race yet."),
  host_not_gone: t("Only a host can start a race, or an entrant once the host has gone."),
  race_not_abandoned: t(
    "Only a host can end a race. Once the host has gone, an entrant can, if everybody who is still to finish is away and has made no move.",
  ),
  not_in_race: t("Only a race's host and entrants can ask for a rematch."),
  no_rematch: t("Only a live race that is over, and is no round, has a rematch."),
  no_entrant: t("That player hasn't joined this race."),
  removed_already: t("A host has removed that player already."),
  host_is_not_removed: t("A co-host can't remove the host."),
  cohost_not_joined: t("Only somebody who has joined can be a co-host."),
  too_many_cohosts: ({ most }) =>
    tPlural(
      { one: "There can be at most {n} co-host.", other: "There can be at most {n} co-hosts." },
      Number(most),
    ),
  no_cohosts: t("Only a live race has co-hosts of its own. A round has its tournament's."),

  boards_sealed: t("This race's boards are sealed until it is over, or you have won your game."),
  still_racing: t("You can watch your rivals once your own game has ended."),
  daily_sealed: t(
    "A daily's boards are sealed until it is over, or you have a clean, confirmed win.",
  ),
  duel_sealed: t("A duel's boards are sealed until it is over."),

  no_daily: ({ date }) =>
    t("There is no daily race for {date}.", { date: day(String(date), "long", true) }),
  daily_closed: ({ date }) =>
    t("The daily race of {date} has closed. Join today's.", { date: day(String(date)) }),
  daily_has_no_host: t("Nobody starts a daily race. Join it to play."),
  duel_is_closed: t("Nobody can join a duel. Seek one of your own."),
  duel_starts_itself: t("Nobody starts a duel. It starts by itself."),
  seat_is_final: t("You can't leave a duel. You can only resign its game."),
  house_bot_busy: ({ most }) =>
    tPlural(
      {
        one: "The house bot plays {n} race at once on this server, and has no room for another. Seek a duel instead.",
        other:
          "The house bot plays {n} races at once on this server, and has no room for another. Seek a duel instead.",
      },
      Number(most),
    ),

  tournament_finished: t("The tournament has finished."),
  tournament_locked: t("A host has locked this tournament, so nobody new can join."),
  tournament_full: ({ most }) =>
    tPlural(
      {
        one: "The tournament is full: it takes {n} member.",
        other: "The tournament is full: it takes {n} members.",
      },
      Number(most),
    ),
  removed_from_tournament: t("A host has removed you from this tournament."),
  no_member: t("That player hasn't joined this tournament."),
  too_many_rounds: ({ most }) =>
    tPlural(
      {
        one: "A tournament has at most {n} round, cancelled ones included.",
        other: "A tournament has at most {n} rounds, cancelled ones included.",
      },
      Number(most),
    ),
  members_only: t("This round is for the members of its tournament."),
  host_starts_round: t("Only a host can start a round."),
  own_clocks: t("Nobody starts this race: each player's clock starts when they join it."),
  round_not_open: t("This round hasn't opened yet."),
  round_closed: t("This round has closed."),
  not_scheduled: t("Only a round with a set time can go in a calendar."),
};

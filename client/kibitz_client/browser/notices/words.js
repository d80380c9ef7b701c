// What a notice says, and where it leads.

import { rounded } from "../lib/format.js";
import { locale, t, tNodes } from "../lib/language.js";

/** @import { Child } from "../lib/dom.js" */
/** One that names a player is a function of that name. @typedef {string | ((name: Child) => Child[])} Sentence */

/** By kind, and then by what the notice is about. @type {Record<string, Record<string, Sentence>>} */
const SENTENCES = {
  rematch: { race: (name) => tNodes("{name} wants a rematch.", { name }) },
  race_finished: {
    race: t("The race has finished."),
    round: t("The round has finished."),
    duel: t("Your duel ended without a rival."),
  },
  race_cancelled: {
    race: t("The race was cancelled."),
    round: t("The round was cancelled."),
    duel: t("The duel was cancelled."),
  },
  removed: {
    race: t("A host has removed you from the race."),
    round: t("A host has removed you from the round."),
    tournament: t("A host has removed you from the tournament."),
  },
  disqualified: {
    race: t("You were disqualified from the race."),
    round: t("You were disqualified from the round."),
    duel: t("You were disqualified from the duel."),
  },
  tournament_finished: { tournament: t("The tournament has finished.") },
  retitled: {
    race: t("A moderator has changed the title of your race."),
    round: t("A moderator has changed the title of your round."),
    tournament: t("A moderator has changed the title of your tournament."),
  },
  cohost: {
    race: (name) => tNodes("{name} has made you a co-host of the race.", { name }),
    tournament: (name) => tNodes("{name} has made you a co-host of the tournament.", { name }),
  },
};
/** The kinds that are about the player, and no contest. @type {Record<string, {sentence: Sentence, address: string}>} */
const PERSONAL = {
  renamed: {
    sentence: (name) => tNodes("A moderator has changed your name to {name}.", { name }),
    address: "/me",
  },
  code_issued: {
    sentence: t(
      "The site's operator has made a code that signs in as you. If you didn't ask for it, check your devices.",
    ),
    address: "/me#devices",
  },
};
/** @type {Record<string, Sentence>} */
const RESULTS = {
  won: (name) => tNodes("You won your duel against {name}.", { name }),
  lost: (name) => tNodes("You lost your duel against {name}.", { name }),
  drawn: (name) => tNodes("You drew your duel against {name}.", { name }),
};

/** @param {Notice} notice */
function topicOf({ race, tournament, race_kind }) {
  if (tournament) return race ? "round" : "tournament";
  return race_kind === "duel" ? "duel" : "race";
}

/** @param {Notice} notice */
function isDuelEnd({ kind, race_kind }) {
  return kind === "race_finished" && race_kind === "duel";
}

/** What happened. @param {Notice} notice @param {Child} name of the player that it names */
export function sentence(notice, name) {
  const known =
    isDuelEnd(notice) && notice.result
      ? RESULTS[notice.result]
      : SENTENCES[notice.kind]?.[topicOf(notice)];
  const found = known ?? PERSONAL[notice.kind]?.sentence ?? t("There is news for you.");
  return typeof found === "string" ? [found] : found(name);
}

/** The name of what it happened in, if it has one. @param {Notice} notice @param {string} game the name of its variant */
export function subject(notice, game) {
  const { title, round } = notice;
  const topic = topicOf(notice);
  if (topic === "round") return `${t("Round {number}", { number: round ?? 0 })} · ${title}`;
  return (
    title ?? (game && (topic === "duel" ? t("{game} duel", { game }) : t("{game} race", { game })))
  );
}

/** What a duel did to the player's rating. It is empty for any other notice. @param {Notice} notice */
export function ratingNote(notice) {
  const change = notice.rating_change;
  if (!isDuelEnd(notice)) return "";
  if (change === null) return t("Unrated");
  if (change === 0) return t("Rating unchanged");
  return change > 0
    ? t("Rating +{change}", { change })
    : t("Rating −{change}", { change: -change });
}

/** @param {number} ms since it happened */
export function age(ms) {
  if (ms < 60_000) return t("Just now");
  const [n, unit] = rounded(ms);
  return new Intl.RelativeTimeFormat(locale).format(-n, unit);
}

/** @param {Notice} notice */
export function address({ kind, race, tournament, game }) {
  if (PERSONAL[kind]) return PERSONAL[kind].address;
  if (race) return `/race/${race}`;
  if (tournament) return `/tournament/${tournament}`;
  return game ? `/game/${game}` : "/";
}

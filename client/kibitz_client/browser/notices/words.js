// What a notice says, and where it leads.

import { roughly } from "../lib/format.js";

/** By kind, and then by what the notice is about. @type {Record<string, Record<string, string>>} */
const SENTENCES = {
  rematch: { race: "{name} wants a rematch." },
  race_finished: {
    race: "The race has finished.",
    round: "The round has finished.",
    duel: "Your duel ended without a rival.",
  },
  race_cancelled: {
    race: "The race was cancelled.",
    round: "The round was cancelled.",
    duel: "The duel was cancelled.",
  },
  removed: {
    race: "A host has removed you from the race.",
    round: "A host has removed you from the round.",
    tournament: "A host has removed you from the tournament.",
  },
  disqualified: {
    race: "You were disqualified from the race.",
    round: "You were disqualified from the round.",
    duel: "You were disqualified from the duel.",
  },
  tournament_finished: { tournament: "The tournament has finished." },
  retitled: {
    race: "A moderator has changed the title of your race.",
    round: "A moderator has changed the title of your round.",
    tournament: "A moderator has changed the title of your tournament.",
  },
  cohost: {
    race: "{name} has made you a co-host of the race.",
    tournament: "{name} has made you a co-host of the tournament.",
  },
};
/** The kinds that are about the player, and no contest. @type {Record<string, {sentence: string, address: string}>} */
const PERSONAL = {
  renamed: { sentence: "A moderator has changed your name to {name}.", address: "/me" },
  code_issued: {
    sentence:
      "The site's operator has made a code that signs in as you. If you didn't ask for it, check your devices.",
    address: "/me#devices",
  },
};
/** @type {Record<string, string>} */
const RESULTS = {
  won: "You won your duel against {name}.",
  lost: "You lost your duel against {name}.",
  drawn: "You drew your duel against {name}.",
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

/** What happened. `{name}` stands for the other player's name. @param {Notice} notice */
export function sentence(notice) {
  const known =
    isDuelEnd(notice) && notice.result
      ? RESULTS[notice.result]
      : SENTENCES[notice.kind]?.[topicOf(notice)];
  return known ?? PERSONAL[notice.kind]?.sentence ?? "There is news for you.";
}

/** The name of what it happened in, if it has one. @param {Notice} notice @param {string} game the name of its variant */
export function subject(notice, game) {
  const { title, round } = notice;
  const topic = topicOf(notice);
  if (topic === "round") return `Round ${round} · ${title}`;
  return title ?? (game && (topic === "duel" ? `${game} duel` : `${game} race`));
}

/** What a duel did to the player's rating. It is empty for any other notice. @param {Notice} notice */
export function ratingNote(notice) {
  const change = notice.rating_change;
  if (!isDuelEnd(notice)) return "";
  if (change === null) return "Unrated";
  if (change === 0) return "Rating unchanged";
  return change > 0 ? `Rating +${change}` : `Rating −${-change}`;
}

/** @param {number} ms since it happened */
export function age(ms) {
  return ms < 60_000 ? "Just now" : `${roughly(ms)} ago`;
}

/** @param {Notice} notice */
export function address({ kind, race, tournament, game }) {
  if (PERSONAL[kind]) return PERSONAL[kind].address;
  if (race) return `/race/${race}`;
  if (tournament) return `/tournament/${tournament}`;
  return game ? `/game/${game}` : "/";
}

// What is true of a duel, and how it is said. It needs no DOM, and doesn't know who is signed in:
// the viewer is the `you` of the race's view.

import { longProgress } from "../game/progress.js";
import { appointment, raceTime } from "../lib/format.js";

/** The viewer's rival, if the viewer is in the duel and has one. @param {RaceView} view */
export function rivalOf({ race, you }) {
  return (you && race.standings.find(({ player }) => player.id !== you.player.id)) ?? null;
}

/** Whether the viewer took another's run and is still playing it, and so mustn't learn how it ended. @param {{race: Race, you: Standing | null}} view */
export function isChasingRun({ race, you }) {
  return Boolean(you && !you.outcome && race.opener && race.opener !== you.player.id);
}

/** Whether it is a run that a rival may still take. @param {Race} race */
export function isWaitingRun({ kind, entrants, rated }) {
  return kind === "duel" && entrants === 1 && rated === null;
}

/**
 * What kind of rival a player has: a label, and a sentence that explains it. A run that is still in
 * play is described as one that has ended, since a change of words would give its end away.
 * @param {RaceView} view
 */
export function rivalry(view) {
  const { race } = view;
  const rival = rivalOf(view);
  const say = (/** @type {string} */ label, /** @type {string} */ note) => ({ label, note });
  if (race.kind === "house")
    return say("House bot", `Your rival is a bot at its ${race.pace} pace. The race is unrated.`);
  if (!rival)
    return race.entrants > 1
      ? say("No rival", "Your rival was disqualified, so the duel is unrated.")
      : say("You go first", "You go first, and we'll tell you how it went.");
  if (!race.opener && rival.outcome)
    return say("Live", "Your rival's game has ended, and you can play on.");
  if (!race.opener)
    return rival.moves
      ? say("Live", "Your rival is playing this deal now, on the same clock.")
      : say("Live", "Your rival hasn't moved yet. If they never do, the duel is unrated.");
  return race.opener === rival.player.id
    ? say("Played earlier", "Your rival went first. Their bar shows where they were at your time.")
    : say("Run taken", "A rival has taken your run. They began later, on a clock of their own.");
}

/** How the two came to meet, for anybody. @param {Race} race */
export function howPaired({ kind, pace, opener, entrants }) {
  if (kind === "house") return `The bot follows hints, at its ${pace} pace.`;
  if (entrants < 2) return "";
  return opener
    ? "The same deal was played at different times, each on its own clock."
    : "A live duel: the same deal, at the same moment.";
}

/** Whether the order of a duel's two players can no longer change. @param {Race} race */
function isDecided({ state, rated, opener, standings: [first] }) {
  // A clean win stands against anybody whose clock began no later than the winner's.
  const unbeatable = first.outcome === "won" && !first.assisted && first.player.id !== opener;
  return state === "finished" || rated === true || unbeatable;
}

/** Why the first of two standings ranks above the second, or level with it. @param {Pick<Standing, "rank" | "outcome" | "elapsed_ms" | "assisted" | "moves" | "progress">[]} standings @param {Variant} variant */
export function whyRanked([first, second], variant) {
  const [best, other] = [first, second].map(({ elapsed_ms }) => raceTime(elapsed_ms ?? 0));
  const level = first.rank === second.rank;
  if (second.outcome === "won") {
    if (level) return `Both brought every card home in ${best}.`;
    if (second.assisted && !first.assisted) return "A clean win ranks above an assisted one.";
    return `The faster win takes it: ${best} against ${other}.`;
  }
  if (first.outcome === "won")
    return second.outcome
      ? `Only the winner brought every card home, in ${best}.`
      : `The winner brought every card home in ${best}, which can no longer be beaten.`;
  if (!first.moves) return "Neither player made a move.";
  if (!second.moves) return "Only the winner made a move.";
  const got = longProgress(first.progress, variant);
  return level
    ? `Nobody brought every card home, and both ended with ${got}.`
    : `Nobody brought every card home, so progress decides: ${got} against ${second.progress}.`;
}

/** What a player whose own game has ended is waiting for. @param {Standing} own @param {Variant} variant */
function whatWouldBeat({ outcome, assisted, elapsed_ms, progress, moves }, variant) {
  if (assisted || !moves) return "The result comes when your rival's game ends.";
  return outcome === "won"
    ? `To beat you, they must win in under ${raceTime(elapsed_ms ?? 0)}.`
    : `To beat you, they must win, or end with more than your ${longProgress(progress, variant)}.`;
}

/** @typedef {{headline: string, why: string}} Verdict */

/** Of a duel with one standing, or none. @param {RaceView} view @returns {Verdict} */
function loneVerdict({ race, you }) {
  const { entrants, standings, closes_at: closes } = race;
  if (entrants > standings.length)
    return { headline: "No result", why: "A player was disqualified." };
  if (isWaitingRun(race))
    return {
      headline: you ? "Your run is waiting" : "This run is waiting for a rival",
      why: you
        ? `A rival can take it until ${appointment(closes ?? 0)}. We'll tell you how it went.`
        : `A rival can take it until ${appointment(closes ?? 0)}.`,
    };
  return standings[0]?.moves
    ? { headline: "No rival came", why: "The run was closed before anybody took it." }
    : { headline: "No duel", why: "A run with no move isn't offered to anybody." };
}

/**
 * Who won and why, or else what is still awaited. It is for a visitor, or a player whose game has
 * ended.
 * @param {RaceView} view
 * @param {(standing: Standing) => string} name
 * @param {Variant} variant
 * @returns {Verdict}
 */
export function verdictOf(view, name, variant) {
  const { race, you } = view;
  const [first, second] = race.standings;
  if (!second) return loneVerdict(view);
  if (!isDecided(race))
    return you
      ? { headline: "Your rival is still playing", why: whatWouldBeat(you, variant) }
      : { headline: "Under way", why: "" };
  const why = whyRanked(race.standings, variant);
  if (first.rank === second.rank) return { headline: "A draw", why };
  if (!you) return { headline: `${name(first)} won`, why };
  return { headline: you.player.id === first.player.id ? "You won!" : "You lost", why };
}

/** @param {number} change */
function ownChange(change) {
  if (!change) return "Your rating didn't change.";
  return change > 0 ? `Your rating rose by ${change}.` : `Your rating fell by ${-change}.`;
}

/** What the duel did to the viewer's rating, or why it has done nothing. @param {RaceView} view */
export function ratingNews({ race, you }) {
  const { kind, rated, standings, entrants, opener } = race;
  if (kind === "house") return "A race against the house bot is unrated.";
  if (rated) return you ? ownChange(you.rating_change ?? 0) : "";
  if (entrants > standings.length || entrants < 2)
    return rated === false ? "The duel is unrated." : "";
  if (rated === false)
    return standings.some(({ assisted }) => assisted)
      ? "The duel is unrated, since a win in it was too fast for a person."
      : "The duel is unrated, since a player made no move.";
  const idle = standings.some(({ moves, player }) => !moves && (opener ?? player.id) === player.id);
  return idle
    ? "A player hasn't moved yet. If they never do, the duel is unrated."
    : "Ratings move as soon as the result is certain.";
}

/** `+12`, `−7` or `±0`. @param {number} change */
export function signed(change) {
  if (!change) return "±0";
  return change > 0 ? `+${change}` : `−${-change}`;
}

const OPPONENTS_NEEDED = 5;
export const PROVISIONAL = `A rating is provisional until it rests on ${OPPONENTS_NEEDED} different opponents, and has settled, which takes about seven even duels.`;

/** What a provisional rating still needs. @param {Rating} rating */
export function stillNeeded({ opponents }) {
  const missing = OPPONENTS_NEEDED - opponents;
  if (missing <= 0) return "It is provisional until it settles, which takes a few more duels.";
  return missing === 1
    ? "It is provisional until it settles, and needs 1 more opponent."
    : `It is provisional until it settles, and needs ${missing} more different opponents.`;
}

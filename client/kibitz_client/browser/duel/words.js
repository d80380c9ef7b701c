// What is true of a duel, and how it is said. It needs no DOM, and doesn't know who is signed in:
// the viewer is the `you` of the race's view.

import { longProgress } from "../game/progress.js";
import { appointment, raceTime } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";

/** By the house bot's pace. @type {Record<string, string>} */
const BOT_RIVAL = {
  easy: t("Your rival is a bot at its easy pace."),
  fair: t("Your rival is a bot at its fair pace."),
  quick: t("Your rival is a bot at its quick pace."),
};
/** By the house bot's pace. @type {Record<string, string>} */
const BOT_PLAY = {
  easy: t("The bot follows hints, at its easy pace."),
  fair: t("The bot follows hints, at its fair pace."),
  quick: t("The bot follows hints, at its quick pace."),
};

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
    return say(t("House bot"), `${BOT_RIVAL[race.pace ?? "fair"]} ${t("The race is unrated.")}`);
  if (!rival)
    return race.entrants > 1
      ? say(t("No rival"), t("Your rival was disqualified, so the duel is unrated."))
      : say(t("You go first"), t("You go first, and we'll tell you how it went."));
  if (!race.opener && rival.outcome)
    return say(
      tContext("a duel that both play at once", "Live"),
      t("Your rival's game has ended, and you can play on."),
    );
  if (!race.opener)
    return rival.moves
      ? say(
          tContext("a duel that both play at once", "Live"),
          t("Your rival is playing this deal now, on the same clock."),
        )
      : say(
          tContext("a duel that both play at once", "Live"),
          t("Your rival hasn't moved yet. If they never do, the duel is unrated."),
        );
  return race.opener === rival.player.id
    ? say(
        t("Played earlier"),
        t("Your rival went first. Their bar shows where they were at your time."),
      )
    : say(
        tContext("a rival has begun to play against your recorded game", "Run taken"),
        t("A rival has taken your run. They began later, on a clock of their own."),
      );
}

/** How the two came to meet, for anybody. @param {Race} race */
export function howPaired({ kind, pace, opener, entrants }) {
  if (kind === "house") return BOT_PLAY[pace ?? "fair"];
  if (entrants < 2) return "";
  return opener
    ? t("The same deal was played at different times, each on its own clock.")
    : t("A live duel: the same deal, at the same moment.");
}

/** Whether the order of a duel's two players can no longer change. @param {Race} race */
function isDecided({ state, rated, opener, standings: [first] }) {
  // A clean win stands against anybody whose clock began no later than the winner's.
  const unbeatable = first.outcome === "won" && !first.assisted && first.player.id !== opener;
  return state === "finished" || rated === true || unbeatable;
}

/** Why the first of two standings ranks above the second, or level with it. @param {Pick<Standing, "rank" | "outcome" | "elapsed_ms" | "assisted" | "moves" | "progress">[]} standings @param {Variant} variant */
export function whyRanked([first, second], variant) {
  const [time, other] = [first, second].map(({ elapsed_ms }) => raceTime(elapsed_ms ?? 0));
  const level = first.rank === second.rank;
  if (second.outcome === "won") {
    if (level) return t("Both brought every card home in {time}.", { time });
    if (second.assisted && !first.assisted) return t("A clean win ranks above an assisted one.");
    return t("The faster win takes it: {time} against {other}.", { time, other });
  }
  if (first.outcome === "won")
    return second.outcome
      ? t("Only the winner brought every card home, in {time}.", { time })
      : t("The winner brought every card home in {time}, which can no longer be beaten.", { time });
  if (!first.moves) return t("Neither player made a move.");
  if (!second.moves) return t("Only the winner made a move.");
  const progress = longProgress(first.progress, variant);
  // Translators: {progress} is a figure with its unit, such as "22 cards home".
  if (level)
    return t("Nobody brought every card home, and both ended with {progress}.", { progress });
  // Translators: {progress} is like "22 cards home", and {other} is the loser's bare number.
  return t("Nobody brought every card home, so progress decides: {progress} against {other}.", {
    progress,
    other: second.progress,
  });
}

/** What a player whose own game has ended is waiting for. @param {Standing} own @param {Variant} variant */
function whatWouldBeat({ outcome, assisted, elapsed_ms, progress, moves }, variant) {
  if (assisted || !moves) return t("The result comes when your rival's game ends.");
  return outcome === "won"
    ? t("To beat you, they must win in under {time}.", { time: raceTime(elapsed_ms ?? 0) })
    : // Translators: {progress} is your own figure with its unit, such as "22 cards home".
      t("To beat you, they must win, or end with more than your {progress}.", {
        progress: longProgress(progress, variant),
      });
}

/** @typedef {{headline: string, why: string}} Verdict */

/** Of a duel with one standing, or none. @param {RaceView} view @returns {Verdict} */
function loneVerdict({ race, you }) {
  const { entrants, standings, closes_at: closes } = race;
  if (entrants > standings.length)
    return { headline: t("No result"), why: t("A player was disqualified.") };
  const when = appointment(closes ?? 0);
  if (isWaitingRun(race))
    return {
      headline: you ? t("Your run is waiting") : t("This run is waiting for a rival"),
      why: you
        ? t("A rival can take it until {when}. We'll tell you how it went.", { when })
        : t("A rival can take it until {when}.", { when }),
    };
  return standings[0]?.moves
    ? { headline: t("No rival came"), why: t("The run was closed before anybody took it.") }
    : { headline: t("No duel"), why: t("A run with no move isn't offered to anybody.") };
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
      ? { headline: t("Your rival is still playing"), why: whatWouldBeat(you, variant) }
      : { headline: t("Under way"), why: "" };
  const why = whyRanked(race.standings, variant);
  if (first.rank === second.rank) return { headline: tContext("a tied result", "A draw"), why };
  if (!you) return { headline: t("{name} won", { name: name(first) }), why };
  return { headline: you.player.id === first.player.id ? t("You won!") : t("You lost"), why };
}

/** @param {number} change */
function ownChange(change) {
  if (!change) return t("Your rating didn't change.");
  return change > 0
    ? t("Your rating rose by {change}.", { change })
    : t("Your rating fell by {change}.", { change: -change });
}

/** What the duel did to the viewer's rating, or why it has done nothing. @param {RaceView} view */
export function ratingNews({ race, you }) {
  const { kind, rated, standings, entrants, opener } = race;
  if (kind === "house") return t("A race against the house bot is unrated.");
  if (rated) return you ? ownChange(you.rating_change ?? 0) : "";
  if (entrants > standings.length || entrants < 2)
    return rated === false ? t("The duel is unrated.") : "";
  if (rated === false)
    return standings.some(({ assisted }) => assisted)
      ? t("The duel is unrated, since a win in it was too fast for a person.")
      : t("The duel is unrated, since a player made no move.");
  const idle = standings.some(({ moves, player }) => !moves && (opener ?? player.id) === player.id);
  return idle
    ? t("A player hasn't moved yet. If they never do, the duel is unrated.")
    : t("Ratings move as soon as the result is certain.");
}

/** `+12`, `−7` or `±0`. @param {number} change */
export function signed(change) {
  if (!change) return "±0";
  return change > 0 ? `+${change}` : `−${-change}`;
}

const OPPONENTS_NEEDED = 5;
export const PROVISIONAL = tPlural(
  {
    one: "A rating is provisional until it rests on {n} opponent, and has settled, which takes about seven even duels.",
    other:
      "A rating is provisional until it rests on {n} different opponents, and has settled, which takes about seven even duels.",
  },
  OPPONENTS_NEEDED,
);

/** What a provisional rating still needs. @param {Rating} rating */
export function stillNeeded({ opponents }) {
  const missing = OPPONENTS_NEEDED - opponents;
  if (missing <= 0) return t("It is provisional until it settles, which takes a few more duels.");
  return tPlural(
    {
      one: "It is provisional until it settles, and needs {n} more opponent.",
      other: "It is provisional until it settles, and needs {n} more different opponents.",
    },
    missing,
  );
}

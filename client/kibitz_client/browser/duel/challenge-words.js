// What is said of a challenge, and who did better in it. It needs no DOM.

import { count, raceTime } from "../lib/format.js";
import { whyRanked } from "./words.js";

/** @param {Challenge} challenge */
export function finalProgress({ progress }) {
  return progress.at(-1)?.progress ?? 0;
}

/** What a friend is to beat. @param {Challenge} challenge */
export function target(challenge) {
  const { outcome, elapsed_ms, home, assisted } = challenge;
  const progress = finalProgress(challenge);
  if (outcome !== "won" && progress !== home)
    return `That game wasn't won, and ended on a progress of ${progress}. Get further to beat it.`;
  if (outcome !== "won")
    return `That game wasn't won, and ended with ${count(home, "card")} home. Get further to beat it.`;
  const time = raceTime(elapsed_ms ?? 0);
  return assisted
    ? `The time to beat is ${time}. That win was assisted, so any clean win beats it.`
    : `The time to beat is ${time}.`;
}

/** The line that goes with the link. @param {Challenge} challenge @param {string} variant its name @param {boolean} mine */
export function invitation(
  { player: { name }, outcome, elapsed_ms, home, assisted },
  variant,
  mine,
) {
  const [time, cards] = [raceTime(elapsed_ms ?? 0), count(home, "card")];
  if (outcome !== "won")
    return mine
      ? `I got ${cards} home in this deal of ${variant}. Can you get further?`
      : `${name} got ${cards} home in this deal of ${variant}. Can you get further?`;
  if (assisted)
    return mine
      ? `I won this deal of ${variant} in ${time}, assisted. Can you do better?`
      : `${name} won this deal of ${variant} in ${time}, assisted. Can you do better?`;
  return mine
    ? `I won this deal of ${variant} in ${time}. Can you beat my time?`
    : `${name} won this deal of ${variant} in ${time}. Can you beat that time?`;
}

/** What anybody who has the link can learn. @param {Challenge} challenge */
export function whatTheLinkShows({ key }) {
  return key
    ? "This game is private, but anyone who has the link gets your name, the deal, your result and your pace. They can't see your moves. You can't take the link back."
    : "Anyone who has the link can play this deal against the game's pace, and can replay the game.";
}

/** A game's place in the order of a race, as numbers of which the lower is better. Times count to the tenth of a second that is shown. @param {Challenge} game */
function order(game) {
  if (game.outcome === "won")
    return [game.assisted ? 1 : 0, Math.floor((game.elapsed_ms ?? 0) / 100)];
  return game.moves ? [2, -finalProgress(game)] : [3, 0];
}

/** @param {Challenge} own @param {Challenge} theirs @returns {{better: Challenge | null, headline: string, why: string}} */
export function judge(own, theirs) {
  const [mine, other] = [order(own), order(theirs)];
  const gap = mine[0] - other[0] || mine[1] - other[1];
  const ranked = gap > 0 ? [theirs, own] : [own, theirs];
  const why = whyRanked(
    ranked.map((game, at) => ({ ...game, progress: finalProgress(game), rank: gap ? at + 1 : 1 })),
  );
  if (!gap) return { better: null, headline: "A draw", why };
  if (gap < 0) return { better: own, headline: "You did better!", why };
  const headline =
    own.player.id === theirs.player.id
      ? "You did better before"
      : `${theirs.player.name} did better`;
  return { better: theirs, headline, why };
}

// What is said of a challenge, and who did better in it. It needs no DOM.

import { longProgress } from "../game/progress.js";
import { raceTime } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { whyRanked } from "./words.js";

/** @param {Challenge} challenge */
export function finalProgress({ progress }) {
  return progress.at(-1)?.progress ?? 0;
}

/** What a friend is to beat. @param {Challenge} challenge @param {Variant} variant */
export function target(challenge, variant) {
  const { outcome, elapsed_ms, assisted } = challenge;
  if (outcome !== "won")
    // Translators: {progress} is a figure with its unit, such as "22 cards home".
    return t("That game wasn't won, and ended with {progress}. Get further to beat it.", {
      progress: longProgress(finalProgress(challenge), variant),
    });
  const time = raceTime(elapsed_ms ?? 0);
  return assisted
    ? t("The time to beat is {time}. That win was assisted, so any clean win beats it.", { time })
    : t("The time to beat is {time}.", { time });
}

/** The line that goes with the link. @param {Challenge} challenge @param {Variant} played @param {boolean} mine */
export function invitation(challenge, played, mine) {
  const { player, outcome, elapsed_ms, assisted } = challenge;
  const [name, game] = [player.name, played.name];
  const time = raceTime(elapsed_ms ?? 0);
  const progress = longProgress(finalProgress(challenge), played);
  if (outcome !== "won")
    return mine
      ? // Translators: {progress} is a figure with its unit, such as "22 cards home".
        t("I got {progress} in this deal of {game}. Can you get further?", { progress, game })
      : t("{name} got {progress} in this deal of {game}. Can you get further?", {
          name,
          progress,
          game,
        });
  if (assisted)
    return mine
      ? t("I won this deal of {game} in {time}, assisted. Can you do better?", { game, time })
      : t("{name} won this deal of {game} in {time}, assisted. Can you do better?", {
          name,
          game,
          time,
        });
  return mine
    ? t("I won this deal of {game} in {time}. Can you beat my time?", { game, time })
    : t("{name} won this deal of {game} in {time}. Can you beat that time?", { name, game, time });
}

/** What anybody who has the link can learn. @param {Challenge} challenge */
export function whatTheLinkShows({ key }) {
  return key
    ? t(
        "This game is private, but anyone who has the link gets your name, the deal, your result and your pace. They can't see your moves. You can't take the link back.",
      )
    : t(
        "Anyone who has the link can play this deal against the game's pace, and can replay the game.",
      );
}

/** A game's place in the order of a race, as numbers of which the lower is better. Times count to the tenth of a second that is shown. @param {Challenge} game */
function order(game) {
  if (game.outcome === "won")
    return [game.assisted ? 1 : 0, Math.floor((game.elapsed_ms ?? 0) / 100)];
  return game.moves ? [2, -finalProgress(game)] : [3, 0];
}

/** @param {Challenge} own @param {Challenge} theirs @param {Variant} variant @returns {{better: Challenge | null, headline: string, why: string}} */
export function judge(own, theirs, variant) {
  const [mine, other] = [order(own), order(theirs)];
  const gap = mine[0] - other[0] || mine[1] - other[1];
  const ranked = gap > 0 ? [theirs, own] : [own, theirs];
  const why = whyRanked(
    ranked.map((game, at) => ({ ...game, progress: finalProgress(game), rank: gap ? at + 1 : 1 })),
    variant,
  );
  if (!gap) return { better: null, headline: tContext("a tied result", "A draw"), why };
  if (gap < 0) return { better: own, headline: t("You did better!"), why };
  const headline =
    own.player.id === theirs.player.id
      ? t("You did better before")
      : t("{name} did better", { name: theirs.player.name });
  return { better: theirs, headline, why };
}

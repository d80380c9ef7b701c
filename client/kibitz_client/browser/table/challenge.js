// What a challenge adds to its player's table: the other game's pace beside the cards, and then
// both results.

import { attemptAt, readChallenge } from "../duel/attempts.js";
import { challengeResult, resultStyles } from "../duel/challenge-result.js";
import { target } from "../duel/challenge-words.js";
import { lanes } from "../duel/players.js";
import { Recording } from "../duel/recording.js";
import { h, render } from "../lib/dom.js";
import { outcomeName, raceTime } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { every } from "../lib/signals.js";
import { Refusal } from "../net/refusal.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { styled } from "../ui/router.js";

/** @import { Table } from "./table.js" */

const TICK_MS = 250;
// Translators: The number of cards on the foundations, where there is very little room.
const CARDS_HOME = t("{n} home", { n: "{n}" });

/** The bars count cards home, since only a race's standings tell a game's progress as it is played. @param {Table} table @param {Challenge} challenge */
function showPace(table, challenge) {
  const { side, prompt, signal } = table;
  const recording = new Recording();
  recording.load(challenge.splits.map(({ elapsed_ms, home }) => ({ elapsed_ms, progress: home })));
  const ended = { ...challenge, progress: challenge.home };
  const won = challenge.outcome === "won";
  const label = won
    ? t("Beat {time}", { time: raceTime(challenge.elapsed_ms ?? 0) })
    : t("Get further");

  function draw() {
    const { player, home, outcome, elapsed_ms, moves, variant } = table.game;
    const own = { player, outcome, elapsed_ms, moves, progress: home };
    const rival = outcome ? ended : recording.at(ended, table.elapsed);
    render(
      side,
      h("strong", "pairing", label),
      lanes(own, rival, variant, [own, rival], CARDS_HOME),
      !outcome &&
        h("p", "", t("The striped bar shows the cards that the other game had home by now.")),
    );
  }

  side.classList.add("duel", "challenge");
  side.setAttribute("aria-label", tContext("a game played against another game", "Challenge"));
  every(TICK_MS, draw, signal);
  if (!table.game.moves) prompt.sayUninterrupted(target(challenge, table.variant));
}

/** Only the server knows whether a win was assisted, so the player's own result is fetched too. @param {Table} table @param {Challenge} theirs */
async function showBothResults(table, theirs) {
  const { signal } = table;
  if (!table.game.outcome)
    await new Promise((ended) =>
      table.moved.listen(({ game }) => game.outcome && ended(null), signal),
    );
  const { id, outcome } = table.game;
  table.notice(outcome === "won" ? t("Every card is home") : outcomeName(outcome));
  const own = await readChallenge({ game: id }, signal);
  const { headline, story, answers, newDeal } = challengeResult(own, theirs, signal);
  table.notice(
    headline,
    story,
    h("div", "buttons", answers),
    h(
      "div",
      "buttons lesser",
      button(tContext("a button that opens a game's review", "Review"), `/game/${id}?review`, {
        icon: "chart",
      }),
      button(tContext("a button that plays a game back", "Replay"), `/game/${id}`, {
        icon: "play",
      }),
      newDeal,
    ),
  );
}

/** If the other game can no longer be read, this one goes on as plain practice. @param {Table} table */
export async function showChallenge(table) {
  const attempt = attemptAt(table.game);
  try {
    if (attempt) {
      const [theirs] = await Promise.all([
        styled("duel", readChallenge(attempt, table.signal)),
        resultStyles(),
      ]);
      showPace(table, theirs);
      return await showBothResults(table, theirs);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    table.prompt.sayUninterrupted(t("The game that you were to beat can't be read any more."));
  }
  table.side.classList.remove("rivals");
  (await import("./result.js")).showResults(table);
}

/** Both results again, for the replay of a game that answered a challenge. @param {Game} game @param {AbortSignal} signal */
export async function resultDialog(game, signal) {
  const attempt = attemptAt(game);
  if (!attempt) return;
  const [own, theirs] = await Promise.all([
    readChallenge({ game: game.id }, signal),
    readChallenge(attempt, signal),
    resultStyles(),
  ]);
  const { headline, story, answers, newDeal } = challengeResult(own, theirs, signal);
  dialog(headline, () => [story, h("div", "buttons", answers, newDeal)]);
}

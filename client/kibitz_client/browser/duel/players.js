// How a duel's players are shown: their ratings, and how far each has got.

import { playerMenu } from "../following/menu.js";
import { shortProgress } from "../game/progress.js";
import { h } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { reportButton } from "../moderation/report-button.js";
import { variantOf } from "../net/api.js";
import { resultInWords, resultOf } from "../race/words.js";
import { button } from "../ui/controls.js";
import { nameOf, spokenName } from "../ui/names.js";
import { progress } from "../ui/parts.js";
import { isWaitingRun, PROVISIONAL, signed } from "./words.js";

/** @import { Runner } from "./recording.js" */

/** A rating, with a question mark if it is provisional. @param {{rating?: number | null, provisional?: boolean | null}} rated */
function ratingMark({ rating, provisional }) {
  if (rating === null || rating === undefined) return null;
  const figure = { rating: String(rating) };
  // Translators: These two are read aloud after a player's name.
  const spoken = provisional
    ? t("rated {rating}, provisional", figure)
    : t("rated {rating}", figure);
  return h(
    "span",
    { class: "rating", title: provisional ? PROVISIONAL : t("Rating") },
    h("span", "unseen", ` ${spoken}`),
    h("span", { "aria-hidden": "true" }, rating, provisional && "?"),
  );
}

/** @param {number} change */
export function changeMark(change) {
  return h("strong", change > 0 ? "change gain" : "change", signed(change));
}

/** A player's bar and their rival's, for beside the cards. @param {Runner} own @param {Runner | null} rival @param {string} variant @param {{player: Player}[]} among @param {string} [brief] what the bars count, as a message with `{n}` in it */
export function lanes(own, rival, variant, among, brief = variantOf(variant).progress.brief) {
  // A phone has room only for the number, so the words around it are set apart.
  const [before, after] = brief.split("{n}");
  const unit = (/** @type {string} */ words) => words && h("small", "unit", words);
  /** @param {string} kind @param {Runner} runner */
  function lane(kind, runner) {
    const { player, progress: done, outcome = null, moves, elapsed_ms = null } = runner;
    const idle = kind === "rival" && moves === 0;
    return h(
      "li",
      kind,
      h("span", "who", nameOf(player, runner, among), ratingMark(runner)),
      h(
        "span",
        "number",
        outcome || idle
          ? resultOf({ outcome, elapsed_ms, moves })
          : [unit(before), done, unit(after)],
      ),
      progress(done, variant),
    );
  }
  return h("ol", "", lane("mine", own), rival && lane("rival", rival));
}

/** Both players, the better first. Each has a replay once the duel is over. @param {RaceView} view */
export function playerList({ race, you }) {
  // A visitor may be the one who takes a waiting run, so they aren't told how it went.
  const withheld = isWaitingRun(race) && !you;
  /** @param {Standing} standing */
  function item(standing) {
    const { player, game, outcome, rating_change: change } = standing;
    const result = resultInWords(standing);
    return h(
      "li",
      player.id === you?.player.id ? "mine" : "",
      h(
        "span",
        "who",
        playerMenu(standing, race.standings),
        ratingMark(standing),
        change !== null && changeMark(change),
        race.kind === "duel" && game && reportButton({ player, game, result: !withheld }, "bare"),
      ),
      game &&
        !withheld && [
          progress(standing.progress, race.variant),
          h(
            "small",
            "",
            outcome === "won" || !standing.moves
              ? result
              : `${result} · ${shortProgress(standing.progress, variantOf(race.variant))}`,
          ),
        ],
      race.state === "finished" &&
        game &&
        button(tContext("a button that plays a game back", "Replay"), `/game/${game}`, {
          icon: "play",
          kind: "small ghostly",
          name: tContext("a button that plays back this player's game", "Replay {name}", {
            name: spokenName(standing),
          }),
        }),
    );
  }
  return h("ol", { class: "duellists", "aria-label": t("Players") }, race.standings.map(item));
}

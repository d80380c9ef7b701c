// How a duel's players are shown: their ratings, and how far each has got.

import { h } from "../lib/dom.js";
import { resultOf } from "../race/words.js";
import { button } from "../ui/controls.js";
import { playerLink, spokenName } from "../ui/names.js";
import { progress } from "../ui/parts.js";
import { isWaitingRun, PROVISIONAL, signed } from "./words.js";

/** A rating, with a question mark if it is provisional. @param {{rating?: number | null, provisional?: boolean | null}} rated */
export function ratingMark({ rating, provisional }) {
  if (rating === null || rating === undefined) return null;
  return h(
    "span",
    { class: "rating", title: provisional ? PROVISIONAL : "Rating" },
    h("span", "unseen", " rated "),
    rating,
    provisional && [
      h("span", { "aria-hidden": "true" }, "?"),
      h("span", "unseen", ", provisional"),
    ],
  );
}

/** @param {number} change */
export function changeMark(change) {
  return h("strong", change > 0 ? "change gain" : "change", signed(change));
}

/** Both players, the better first. Each has a replay once the duel is over. @param {RaceView} view */
export function playerList({ race, you }) {
  // A visitor may be the one who takes a waiting run, so they aren't told how it went.
  const withheld = isWaitingRun(race) && !you;
  /** @param {Standing} standing */
  function item(standing) {
    const { player, game, outcome, rating_change: change } = standing;
    const result = outcome === "won" ? `Won in ${resultOf(standing)}` : resultOf(standing);
    return h(
      "li",
      player.id === you?.player.id ? "mine" : "",
      h(
        "span",
        "who",
        playerLink(player, standing, race.standings),
        ratingMark(standing),
        change !== null && changeMark(change),
      ),
      game &&
        !withheld && [
          progress(standing.progress, race.variant),
          h(
            "small",
            "",
            outcome === "won" || !standing.moves ? result : `${result} · ${standing.progress}`,
          ),
        ],
      race.state === "finished" &&
        game &&
        button("Replay", `/game/${game}`, {
          icon: "play",
          kind: "small ghostly",
          name: `Replay ${spokenName(standing)}`,
        }),
    );
  }
  return h("ol", { class: "duellists", "aria-label": "Players" }, race.standings.map(item));
}

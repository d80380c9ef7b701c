// The first three places of a finished tournament. Those who tie share a step.

import { h } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { t, tPlural } from "../lib/language.js";
import { playerLink } from "../ui/names.js";
import { pointCount } from "./words.js";

const NAMES_ON_A_STEP = 4;

/** @param {Tournament} tournament @param {number} place */
function step({ standings, ranked }, place) {
  const sharing = standings.filter(({ rank, points }) => rank === place && points > 0);
  if (!sharing.length) return null;
  const more = sharing.length - NAMES_ON_A_STEP;
  const counted = standings.length >= ranked || standings.at(-1)?.rank !== place;
  return h(
    "li",
    `step-${place}`,
    h(
      "div",
      "winners",
      sharing.slice(0, NAMES_ON_A_STEP).map((one) => playerLink(one.player, one)),
      (more > 0 || !counted) &&
        h(
          "small",
          "",
          counted ? tPlural({ one: "and {n} more", other: "and {n} more" }, more) : t("and others"),
        ),
    ),
    h(
      "div",
      `block place-${place}`,
      h("strong", "", ordinal(place)),
      " ",
      pointCount(sharing[0].points),
    ),
  );
}

/** Nothing, if nobody scored. @param {Tournament} tournament */
export function podium(tournament) {
  const steps = [1, 2, 3].map((place) => step(tournament, place));
  return steps[0] && h("ol", { class: "podium-steps", "aria-label": t("Podium") }, steps);
}

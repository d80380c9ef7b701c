// The strips under the heading, for the rounds that an open window would otherwise hide.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { variantName } from "../net/api.js";
import { now } from "../net/link.js";
import { hasOwnClocks, roundName, timetable } from "../race/words.js";
import { dotted } from "../ui/parts.js";
import { clockTo, SOON_MS } from "./heading.js";

/** @import { Scene } from "./scenes.js" */

/** @param {ListedRace} round */
function when(round) {
  const { state, starts_at: starts } = round;
  const soon = state === "open" && starts && starts - now() < SOON_MS;
  if (!soon) return timetable(round);
  const time = clockTo(starts);
  return hasOwnClocks(round) ? t("Opens in {time}", { time }) : t("Starts in {time}", { time });
}

/** @param {ListedRace} round */
function otherRound(round) {
  const named = { round: roundName(round) };
  const what = h(
    "bdi",
    "",
    round.state === "open" ? t("Next: {round}", named) : t("Also open: {round}", named),
  );
  return h(
    "p",
    "screen-other",
    h("span", "", dotted(what, variantName(round.variant))),
    h("strong", "", when(round)),
  );
}

/** @param {Scene} scene */
export function otherRounds({ others = [] }) {
  return others.map(otherRound);
}

// All of today's daily races, with a tile for each game.

import { families, levelChoice, rememberLevel, usualLevel } from "../deal/variants.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { restartable } from "../lib/signals.js";
import { dialog } from "../ui/dialog.js";
import { dailyLink } from "./glance.js";

/** A game's tile, which follows the daily of only the level chosen on it. @param {string} family @param {AbortSignal} signal */
function tile(family, signal) {
  const followAfresh = restartable(signal);
  const place = h("div", "", dailyLink(usualLevel(family), family, followAfresh()));
  const levels = levelChoice(
    t("Level of {game}", { game: family }),
    usualLevel(family),
    (variant) => {
      rememberLevel(variant);
      place.replaceChildren(dailyLink(variant, family, followAfresh()));
    },
  );
  return h("div", "panel tile", place, levels);
}

export function dailiesDialog() {
  dialog(t("Today's dailies"), (_, open) => families().map((family) => tile(family, open)));
}

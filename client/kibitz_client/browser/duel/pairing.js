// Tells a screen reader who the player's rival is.

import { t } from "../lib/language.js";
import { announce } from "../lib/toasts.js";
import { spokenName } from "../ui/names.js";
import { rivalOf } from "./words.js";

/** The id of the duel whose rival was last named. */
let named = "";

/** It is said once for each duel, though both the countdown and the table ask for it. @param {RaceView} view */
export function announceRival(view) {
  const rival = rivalOf(view);
  if (!rival || view.race.id === named) return;
  named = view.race.id;
  announce(t("Your rival is {name}.", { name: spokenName(rival) }));
}

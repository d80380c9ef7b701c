// The invitation to confirm a very fast daily win, by showing the same pace on a fresh deal.

import { play } from "../deal/start.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { button } from "../ui/controls.js";
import { rememberDaily } from "./unconfirmed.js";
import { whatConfirms } from "./words.js";

const OPENING = t("That was quick! Confirm it to rank with the clean wins.");

/** It is null unless the viewer has a win that can still be confirmed. @param {RaceView} view @param {AbortSignal} signal @param {string} [opening] its first words @param {string} [label] of its button */
export function invitation(view, signal, opening = OPENING, label = t("Deal a fresh game")) {
  if (!view.confirm_ms) return null;
  const { id, variant } = view.race;
  // It is remembered before the button is pressed, since a fresh game dealt in any way can confirm.
  rememberDaily(variant, id);
  const deal = () => play(variant, signal, undefined, { proven: true });
  return h(
    "div",
    "confirming",
    h("p", "", h("strong", "", opening), " ", whatConfirms(view).join(" ")),
    button(label, deal, { kind: "primary", icon: "play" }),
  );
}

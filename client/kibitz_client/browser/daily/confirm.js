// The invitation to confirm a very fast daily win, by showing the same pace on a fresh deal.

import { play } from "../deal/start.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { button } from "../ui/controls.js";
import { whatConfirms } from "./words.js";

const OPENING = "That was quick! Confirm it to rank with the clean wins.";

const keyOf = (/** @type {string} */ variant) => `unconfirmed.${variant}`;

/** The id of the daily whose win this browser last offered to confirm. Remembering it saves asking the server at every game. @param {string} variant */
export function dailyToConfirm(variant) {
  return recall(keyOf(variant));
}

/** @param {string} variant @param {string} daily its id */
export function forgetDaily(variant, daily) {
  if (dailyToConfirm(variant) === daily) remember(keyOf(variant), null);
}

/** It is null unless the viewer has a win that can still be confirmed. @param {RaceView} view @param {AbortSignal} signal @param {string} [opening] its first words @param {string} [label] of its button */
export function invitation(view, signal, opening = OPENING, label = "Deal a fresh game") {
  if (!view.confirm_ms) return null;
  const { id, variant } = view.race;
  // It is remembered before the button is pressed, since a fresh game dealt in any way can confirm.
  if (dailyToConfirm(variant) !== id) remember(keyOf(variant), id);
  const deal = () => play(variant, signal, undefined, { proven: true });
  return h(
    "div",
    "confirming",
    h("p", "", h("strong", "", opening), " ", whatConfirms(view).join(" ")),
    button(label, deal, { kind: "primary", icon: "play" }),
  );
}

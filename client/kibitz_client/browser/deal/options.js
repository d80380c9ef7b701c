// The form for a new game. Its choices are remembered only once a game is dealt. The exception is
// who may watch, which is sent to the server first.

import { h } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { choose, settings } from "../lib/storage.js";
import { audienceField, prefer } from "../settings/audience.js";
import { toggle } from "../ui/controls.js";
import { dialog, submitButton } from "../ui/dialog.js";
import { play } from "./start.js";
import { DealField } from "./supplied.js";
import { favourite, variantChoice } from "./variants.js";

/** @param {Game} [current] the player's game on this page */
export function optionsDialog(current) {
  let variant = current?.variant ?? favourite();
  const { proven, undo } = settings.value;
  const abandoned = current && !current.outcome && !current.race ? current : undefined;
  const deal = new DealField(variant);
  const changes = {};
  /** Who may watch, if that was chosen in this form. @type {string | undefined} */
  let audience;
  const change = (/** @type {object} */ one) => Object.assign(changes, one);

  /** @param {AbortSignal} signal */
  const submit = (signal) =>
    deal.submit(async (supplied) => {
      if (audience) await prefer(audience, signal);
      const terms = { ...changes, ...supplied, audience };
      if (await play(variant, signal, abandoned, terms)) choose(changes);
    });

  dialog(t("New game"), (_, signal) => [
    variantChoice(variant, (value) => {
      variant = value;
      deal.offer(value);
    }),
    deal.element,
    audienceField((chosen) => {
      audience = chosen;
    }, signal),
    toggle(t("Winnable deal"), t("A solver has already won it"), proven, (value) =>
      change({ proven: value }),
    ),
    toggle(t("Allow undo"), "", undo, (value) => change({ undo: value })),
    abandoned && h("p", "muted", t("Dealing resigns the game on the table.")),
    current?.race &&
      !current.outcome &&
      h(
        "p",
        "warning",
        t("Your race game isn't paused: its clock runs on while you play another."),
      ),
    submitButton(tContext("a button that deals the cards", "Deal"), () => submit(signal)),
  ]);
}

// The field for who may watch a new game.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { choose } from "../lib/storage.js";
import { audience, noteAudience } from "../net/audience.js";
import { ask } from "../net/link.js";
import { me, readAudience } from "../net/session.js";
import { choice } from "../ui/controls.js";

/** A visitor's choice waits in this browser until they are a player. @param {string} chosen @param {AbortSignal} signal */
export async function prefer(chosen, signal) {
  if (me.value) noteAudience(await ask("preferences", { audience: chosen }, signal));
  else choose({ audience: chosen });
}

/** It shows the player's preference, until it is touched. @param {(chosen: string) => void} changed @param {AbortSignal} signal */
export function audienceField(changed, signal) {
  const options = { public: t("Anyone"), link: t("With the link"), nobody: t("Nobody") };
  const place = h("div");
  let touched = false;
  audience.follow((value) => {
    if (!touched) place.replaceChildren(choice(t("Who may watch"), options, value, () => {}));
  }, signal);
  // It listens for clicks, since no change event fires when somebody picks the option already
  // shown.
  place.onclick = ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    touched = true;
    changed(target.value);
  };
  readAudience(signal).catch(() => {}); // What is shown already will do.
  return place;
}

// Who may watch a new game. The server holds the choice, so that it follows the player.

import { Value } from "../lib/signals.js";
import { choose, recall, remember, savedSettings, settings } from "../lib/storage.js";
import { send } from "./link.js";

/** From the fewest who may watch to the most. */
const AUDIENCES = ["nobody", "link", "public"];

/** @param {(string | null | undefined)[]} choices */
export function narrowest(...choices) {
  return AUDIENCES.find((one) => choices.includes(one)) ?? "public";
}

const lastKnown = () => savedSettings().audience ?? recall("audience") ?? "public";

/** Only to show: another device may have changed it since, so a deal leaves it to the server. */
export const audience = new Value(lastKnown());
const update = () => audience.value !== lastKnown() && audience.set(lastKnown());
settings.listen(update);
addEventListener("storage", update);

/** Note what the server says. @param {{preferences: Preferences}} reply */
export function learn({ preferences }) {
  remember("audience", preferences.audience);
  update();
  return preferences.audience;
}

/**
 * Give the player a choice that so far only this browser holds, unless theirs is narrower.
 * @param {Replies["hello"]} greeting
 */
export async function takeUpChoice(greeting) {
  const [waiting, theirs] = [savedSettings().audience, greeting.preferences.audience];
  const wanted = narrowest(waiting, theirs);
  learn(wanted === theirs ? greeting : await send("preferences", { audience: wanted }));
  if (waiting) choose({ audience: undefined });
}

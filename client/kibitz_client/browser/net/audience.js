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

/** The last known choice, which is only for display. Another device may have changed it, so a deal leaves the audience to the server. */
export const audience = new Value(lastKnown());
const update = () => audience.value !== lastKnown() && audience.set(lastKnown());
settings.listen(update);
addEventListener("storage", update);

/** Remember the audience that the server has for the player, and give it. @param {{preferences: Preferences}} reply */
export function noteAudience({ preferences }) {
  remember("audience", preferences.audience);
  update();
  return preferences.audience;
}

/**
 * Send the server a choice that was made here before there was a player to save it for. If the
 * player already has a narrower audience, that one stands.
 * @param {Replies["hello"]} greeting
 */
export async function sendPendingAudience(greeting) {
  const [waiting, theirs] = [savedSettings().audience, greeting.preferences.audience];
  const wanted = narrowest(waiting, theirs);
  noteAudience(wanted === theirs ? greeting : await send("preferences", { audience: wanted }));
  if (waiting) choose({ audience: undefined });
}

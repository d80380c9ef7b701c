// Following races, and asking things of them.

import { ask } from "./link.js";
import { askAsPlayer } from "./session.js";
import { Subscriptions } from "./subscriptions.js";

export const {
  views,
  follow: followRace,
  open: subscriptions,
  release: releaseRace,
} = new Subscriptions("race");

// The next push may be seconds away, so each request below shows its own result.

/** Gives the player's game, if it is dealt. @param {string} id @param {AbortSignal} signal */
export async function joinRace(id, signal) {
  const top = subscriptions.get(id)?.top ?? 0;
  const reply = await askAsPlayer("race.join", { race: id, top }, signal);
  if (!reply.game) subscriptions.get(id)?.arrive(reply);
  return reply.game;
}

/** @param {string} id @param {AbortSignal} signal */
export async function leaveRace(id, signal) {
  await ask("race.leave", { race: id }, signal);
  subscriptions.get(id)?.watch();
}

/**
 * @param {"race.start" | "race.cancel" | "race.lock" | "race.remove" | "race.end"} type
 * @param {{race: string, locked?: boolean, player?: string}} fields
 * @param {AbortSignal} signal
 */
export async function runRace(type, fields, signal) {
  const view = await ask(type, fields, signal);
  subscriptions.get(fields.race)?.arrive(view);
}

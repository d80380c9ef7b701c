// Following tournaments, and asking things of them.

import { askAsPlayer } from "./session.js";
import { Subscriptions } from "./subscriptions.js";

export const { views, follow: followTournament, open } = new Subscriptions("tournament");

/**
 * The next push may be seconds away, so a request shows its own result.
 * @param {`tournament.${"join" | "leave" | "lock" | "remove" | "end"}`} type
 * @param {{tournament: string, locked?: boolean, player?: string}} fields
 * @param {AbortSignal} signal
 */
export async function askTournament(type, fields, signal) {
  const top = type === "tournament.join" ? (open.get(fields.tournament)?.top ?? 0) : undefined;
  const view = await askAsPlayer(type, { ...fields, top }, signal);
  open.get(fields.tournament)?.arrive(view);
}

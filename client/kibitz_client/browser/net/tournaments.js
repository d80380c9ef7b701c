// Following tournaments, and asking things of them.

import { persist, send } from "./link.js";
import { releaseRace } from "./races.js";
import { askAsPlayer } from "./session.js";
import { Subscriptions } from "./subscriptions.js";

export const { views, follow: followTournament, open, release } = new Subscriptions("tournament");

/** Of every tournament followed so far, by id: a round carries only the id. @type {Map<string, string>} */
export const titles = new Map();
views.listen(({ tournament }) => titles.set(tournament.id, tournament.title));

/** Gives its id. @param {{title: string, audience: string, key: string}} fields @param {AbortSignal} signal */
export async function createTournament(fields, signal) {
  const { tournament } = await askAsPlayer("tournament.create", fields, signal);
  release(tournament.id);
  return tournament.id;
}

/**
 * @param {string} tournament
 * @param {() => {key: string}} fields asked for at each attempt, since a deal may take a while to prove
 * @param {AbortSignal} signal
 */
export async function addRound(tournament, fields, signal) {
  await persist(async () => {
    const { race } = await send("tournament.round", { tournament, ...fields() });
    releaseRace(race.id);
  }, signal);
}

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

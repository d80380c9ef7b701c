// What TV could show, and when it leaves one programme for another. Pure.

/** A lower `tier` is better. @typedef {{kind: "game" | "race" | "replay", id: string, tier: number}} Programme */
/**
 * @typedef {object} Viewing
 * @property {Programme} programme
 * @property {boolean} chosen by the viewer, with Next
 * @property {number} heardAt when it last had a move
 * @property {number | null} endedAt
 * @property {boolean} away whether a game's player has left
 */

const [RACE, PERSON, BOTS_RACE, REPLAY, BOT] = [0, 1, 2, 3, 4];
const AFTER_THE_END_MS = { game: 4000, race: 8000, replay: 8000 };
const IDLE_MS = 30_000;

/** @param {Pick<Programme, "kind" | "id">} programme */
export const keyOf = ({ kind, id }) => `${kind} ${id}`;

/** Whether a replay would come before this. @param {Programme} [programme] */
export const yieldsToReplays = (programme) => !programme || programme.tier >= REPLAY;

/**
 * Everything that could be shown, best first. Replays are offered only while nothing better is.
 * @param {Lobby} lobby
 * @param {string[]} replays the ids of finished races, best first
 * @param {Set<string>} done the keys of those that have been shown to their end
 */
export function programmes({ games, featured, featured_race }, replays, done) {
  /** @type {Programme[]} */
  const all = games
    .filter(({ id, present }) => present || id === featured)
    .sort((a, b) => Number(b.id === featured) - Number(a.id === featured))
    .map(({ id, player }) => ({ kind: "game", id, tier: player.bot ? BOT : PERSON }));
  if (featured_race) {
    const field = games.filter(({ race }) => race === featured_race);
    const bots = field.length > 0 && field.every(({ player }) => player.bot);
    all.push({ kind: "race", id: featured_race, tier: bots ? BOTS_RACE : RACE });
  }
  const fresh = (/** @type {Programme} */ one) => !done.has(keyOf(one));
  if (all.filter(fresh).every(yieldsToReplays))
    for (const id of replays) all.push({ kind: "replay", id, tier: REPLAY });
  return all.filter(fresh).sort((a, b) => a.tier - b.tier);
}

/**
 * Something in full swing is left only for a better kind of programme. What the viewer chose isn't
 * left even for that, unless it is a replay.
 * @param {Viewing} viewing
 * @param {Programme[]} offered
 * @param {Lobby} lobby
 * @param {number} instant
 */
export function isWorthStaying(viewing, offered, lobby, instant) {
  const { programme, chosen, heardAt, endedAt, away } = viewing;
  const { kind, id, tier } = programme;
  const [best] = offered;
  if (kind === "replay" && !yieldsToReplays(best)) return false;
  if (endedAt !== null) return instant - endedAt < AFTER_THE_END_MS[kind];
  if (away) return false;
  if (kind === "replay" || (best && keyOf(best) === keyOf(programme))) return true;
  // A race that stands still is no worse than one of its own games.
  const leading = lobby.games.find((game) => game.id === best?.id);
  if (kind === "race" && leading?.race === id) return true;
  return instant - heardAt < IDLE_MS && (chosen || !best || best.tier >= tier);
}

// A game is the fold of its events. This is the twin of `fold` in kibitz_protocol.

const MOST_REDOS = 500;

/**
 * The game after `event`; pass null with the `dealt` event. Throws if the event isn't the next.
 * @param {Game | null} game
 * @param {GameEvent} event
 * @returns {Game}
 */
export function fold(game, event) {
  // Apart from these five, each field of an event is the new value of a field of the game.
  const { type, game: id, at, kind, move, ...changes } = event;
  if (!game) {
    // Not for reading.
    if (kind !== "dealt") throw new Error(`A game can't start with event ${event.seq}.`);
    const dealt = /** @type {Position & Terms} */ (changes);
    return { id, outcome: null, elapsed_ms: null, redo: [], ...dealt };
  }
  if (id !== game.id || event.seq !== game.seq + 1) {
    // Not for reading.
    throw new Error(`Event ${event.seq} of ${id} can't follow ${game.seq} of ${game.id}.`);
  }
  let redo = game.redo[0] === move ? game.redo.slice(1) : [];
  if (kind === "undone" && move) redo = [move, ...game.redo].slice(0, MOST_REDOS);
  return { ...game, ...changes, redo, piles: { ...game.piles, ...event.piles } };
}

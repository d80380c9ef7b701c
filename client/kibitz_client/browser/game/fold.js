// A game is the fold of its events. This is the twin of `fold` in kibitz_protocol.

/**
 * The game after `event`; pass null with the `dealt` event. Throws if the event isn't the next.
 * @param {Game | null} game
 * @param {GameEvent} event
 * @returns {Game}
 */
export function fold(game, event) {
  const { seq, piles, legal, moves, home, score, locked, stuck, finishable } = event;
  const { obvious = [], forced = [], notes = {} } = event; // The first release stored none.
  const position = {
    seq,
    piles,
    legal,
    moves,
    home,
    score,
    locked,
    stuck,
    finishable,
    obvious,
    forced,
    notes,
  };
  if (!game) {
    if (event.kind !== "dealt") throw new Error(`A game can't start with event ${seq}.`);
    const { variant, player, race, audience, custom, undo, commitment, started_at, deadline } =
      /** @type {Terms} */ (event);
    const terms = {
      variant,
      player,
      race,
      audience,
      custom,
      undo,
      commitment,
      started_at,
      deadline,
      winnable: event.winnable ?? null,
    };
    return { id: event.game, outcome: null, elapsed_ms: null, ...terms, ...position };
  }
  if (event.game !== game.id || seq !== game.seq + 1) {
    throw new Error(`Event ${seq} of ${event.game} can't follow ${game.seq} of ${game.id}.`);
  }
  const { outcome = null, elapsed_ms = null } = event.kind === "ended" ? event : game;
  return { ...game, ...position, piles: { ...game.piles, ...piles }, outcome, elapsed_ms };
}

// Sending safe cards home for a player who has asked for that.

import { animated } from "../lib/dom.js";
import { later } from "../lib/signals.js";
import { settings } from "../lib/storage.js";

/** @import { Seat } from "../seat/seat.js" */
/** @import { Table } from "./table.js" */

const PACE_MS = 140;

/** It acts only after a move made on this page, so it never reverses an undo, a card taken back from home, or another device's play. @param {Table} table @param {Seat} seat */
export function sendSafeCardsHome(table, seat) {
  table.moved.listen(({ before, game, event }) => {
    if (!settings.value.safeHome || event?.kind !== "moved") return;
    if (!seat.movedHere || game.home < before.home) return;
    // Any move but the next to be redone would lose the player their redos.
    const moves = game.redo.length ? [game.redo[0]] : game.legal;
    const safe = moves.find((move) => game.notes[move] === "safe");
    function send() {
      if (seat.game.seq !== game.seq || !seat.settled) return;
      if (game.finishable) seat.finish();
      else if (safe) seat.play(safe, true);
    }
    later(animated() ? PACE_MS : 0, send, table.signal);
  }, table.signal);
}

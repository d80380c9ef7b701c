// The table's sounds.

import { pitch, tone as playTone } from "../lib/sound.js";

/** @import { Seat } from "../seat/seat.js" */
/** @import { Table } from "./table.js" */

/** A table in a hidden tab is silent, since its moves are being made somewhere else. @type {typeof playTone} */
function tone(...shape) {
  if (!document.hidden) playTone(...shape);
}

const SCALE = [0, 2, 4, 7, 9, 12];

/** @param {Table} table @param {Seat} seat */
export function playSounds({ signal, moved }, seat) {
  let ahead = 0;
  seat.changed.listen(() => {
    if (seat.ahead.length > ahead) tone(420, 0.05, { fall: 0.35 });
    ahead = seat.ahead.length;
  }, signal);
  seat.refused.listen(() => tone(160, 0.16, { fall: 0.7 }), signal);
  moved.listen(({ before, game, event }) => {
    if (event?.outcome === "won")
      for (const [beat, step] of [0, 4, 7, 12].entries())
        tone(pitch(step), 0.6, { after: beat * 0.12 });
    else if (event && game.home > before.home) tone(pitch(SCALE[game.home % SCALE.length]), 0.2);
  }, signal);
}

// Asking for a hint. In a race the first one has a price, so the player is asked first.

import { ask, state } from "../net/link.js";
import { confirm } from "../ui/dialog.js";

/** @import { Seat } from "../seat/seat.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Table } from "./table.js" */

/** Whether hints are allowed. In a race the answer is no until its terms have arrived. @param {Table} table */
export function mayHint({ game, view }) {
  return !game.race || Boolean(view?.race.hints);
}

/** Gives the function behind the Hint button. @param {Table} table @param {Seat} seat @param {Hand} hand @param {() => void} hopeless called if no move helps */
export function hintCommand(table, seat, hand, hopeless) {
  const { prompt, signal } = table;
  let agreed = false;

  function take() {
    agreed = true;
    seat.whenSettled(({ id, seq }) => {
      ask("hint", { game: id }, signal).then(
        ({ move }) => {
          if (seq !== seat.game.seq || !seat.settled) return;
          prompt.say("");
          if (move) hand.suggest(move);
          else hopeless();
        },
        ({ message }) => prompt.say(message),
      );
      return null;
    });
  }

  return () => {
    const { game, view } = table;
    if (game.outcome || !mayHint(table)) return;
    if (state.value !== "online") return prompt.say("A hint needs the connection.");
    if (agreed || !view || view.you?.hints) return take();
    const streak = view.race.kind === "daily" ? " It still keeps your streak." : "";
    confirm(
      "Take a hint?",
      `Everyone sees how many you take. With even one, a win is marked assisted: it ranks below every clean win, and can't be your best time.${streak}`,
      "Take the hint",
      async () => take(),
    );
  };
}

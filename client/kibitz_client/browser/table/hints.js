// Asking for a hint. In a race the first one has a price, so the player is asked first.

import { ask, state } from "../net/link.js";
import { confirm } from "../ui/dialog.js";

/** @import { Seat } from "../seat/seat.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Stage } from "./stage.js" */

/** In a race, not until its terms are known. @param {Stage} stage */
export function mayHint({ game, view }) {
  return !game.race || Boolean(view?.race.hints);
}

/** Gives the function behind the Hint button. @param {Stage} stage @param {Seat} seat @param {Hand} hand @param {() => void} hopeless called if no move helps */
export function hinting(stage, seat, hand, hopeless) {
  const { prompt, signal } = stage;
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
    const { game, view } = stage;
    if (game.outcome || !mayHint(stage)) return;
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

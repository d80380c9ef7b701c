// Asking for a hint. Where the first one has a price, as in a race, the player is asked first.

import { t } from "../lib/language.js";
import { ask, state } from "../net/link.js";
import { confirm } from "../ui/dialog.js";

/** @import { Seat } from "../seat/seat.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Table } from "./table.js" */

/** What a hint would cost at a table outside a race, where it costs anything. @type {WeakMap<Table, string>} */
export const hintWarnings = new WeakMap();

/** @param {Table} table */
function priceOfHint(table) {
  const { view } = table;
  if (!view) return hintWarnings.get(table);
  if (view.you?.hints) return "";
  const price = t(
    "Everyone sees how many you take. With even one, a win is marked assisted: it ranks below every clean win, and can't be your best time.",
  );
  return view.race.kind === "daily" ? `${price} ${t("It still keeps your streak.")}` : price;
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
    if (table.game.outcome) return;
    if (state.value !== "online") return prompt.say(t("A hint needs the connection."));
    const price = priceOfHint(table);
    if (agreed || !price) return take();
    confirm(t("Take a hint?"), price, t("Take the hint"), async () => take());
  };
}

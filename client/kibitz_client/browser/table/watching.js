// The table of somebody else's game.

import { play } from "../deal/start.js";
import { moveName } from "../game/notation.js";
import { rulesDialog } from "../help/dialogs.js";
import { render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { button } from "../ui/controls.js";
import { onKey } from "./keyboard.js";
import { commonTools } from "./tools.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./table.js" */

/**
 * Gives the function that takes each new position.
 * @param {Table} table
 * @param {Child[]} tools besides the usual ones
 * @param {string[][]} keys each with what it does
 * @param {boolean} [calling] whether moves can be called on the board
 */
export function watchAt(table, tools, keys, calling = false) {
  const { variant, prompt, signal } = table;
  const watcher = { keys, calling };
  const listKeys = async () => (await import("../help/keys.js")).keysDialog(variant, watcher);
  const playToo = button(tContext("start a game", "Play"), () => play(variant.id, signal), {
    icon: "plus",
    kind: "tool",
  });
  render(
    table.tools,
    tools,
    playToo,
    commonTools(table, () => rulesDialog(variant, true, watcher)),
  );
  onKey(
    (key) => (key === "?" ? listKeys : undefined),
    signal,
    () => false,
  );

  return (/** @type {Game} */ game, /** @type {GameEvent | undefined} */ event) => {
    let last = "";
    if (event?.move)
      last =
        event.kind === "undone"
          ? t("Move taken back")
          : moveName(event.move, table.game.piles, variant.layout);
    // The narrator says all this, and more.
    prompt.advise(game.stuck ? t("No moves remain.") : last, "");
    table.show(game, event);
  };
}

// The table of somebody else's game.

import { play } from "../deal/start.js";
import { moveName } from "../game/notation.js";
import { keysDialog } from "../help/dialogs.js";
import { render } from "../lib/dom.js";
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
 */
export function watchAt(table, tools, keys) {
  const { variant, prompt, signal } = table;
  const listed = [...keys, ["?", "List the keys"]];
  const playToo = button("Play", () => play(variant.id, signal), { icon: "plus", kind: "tool" });
  render(table.tools, tools, playToo, commonTools(table, listed));
  onKey(
    (key) => (key === "?" ? () => keysDialog(listed) : undefined),
    signal,
    () => false,
  );

  return (/** @type {Game} */ game, /** @type {GameEvent | undefined} */ event) => {
    let last = "";
    if (event?.move)
      last =
        event.kind === "undone"
          ? "Move taken back"
          : moveName(event.move, table.game.piles, variant.layout);
    prompt.advise(game.stuck ? "No moves remain." : last);
    table.show(game, event);
  };
}

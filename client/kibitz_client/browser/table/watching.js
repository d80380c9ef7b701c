// The table of somebody else's game.

import { moveName } from "../game/notation.js";
import { render } from "../lib/dom.js";
import { button } from "../ui/controls.js";
import { play } from "../ui/start.js";
import { commonTools, rulesDialog } from "./dialogs.js";
import { onKey } from "./keyboard.js";

/** @import { Stage } from "./stage.js" */

/** Gives the function that takes each new position. @param {Stage} stage @param {HTMLElement[]} extraTools */
export function watchAt(stage, ...extraTools) {
  const { variant, prompt, signal } = stage;
  const playToo = button("Play", () => play(variant.id, signal), { icon: "plus", kind: "tool" });
  render(stage.tools, extraTools, playToo, commonTools(variant, stage.game));
  onKey((key) => (key === "?" ? () => rulesDialog(variant) : undefined), signal);

  return (/** @type {Game} */ game, /** @type {GameEvent | undefined} */ event) => {
    let last = "";
    if (event?.move)
      last =
        event.kind === "undone"
          ? "Move taken back"
          : moveName(event.move, stage.game.piles, variant.layout);
    prompt.stand(game.stuck ? "No moves remain." : last);
    stage.show(game, event);
  };
}

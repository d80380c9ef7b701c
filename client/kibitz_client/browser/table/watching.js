// The table of somebody else's game.

import { moveName } from "../game/notation.js";
import { h, render } from "../lib/dom.js";
import { isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { play } from "../ui/start.js";
import { commonTools, keysDialog } from "./dialogs.js";
import { boardKeys, onKey } from "./keyboard.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Stage } from "./stage.js" */

/**
 * Gives the function that takes each new position.
 * @param {Stage} stage
 * @param {Child[]} tools besides the usual ones
 * @param {string[][]} keys each with what it does
 */
export function watchAt(stage, tools, keys) {
  const { variant, prompt, signal } = stage;
  const listed = [...keys, ["?", "List the keys"]];
  const playToo = button("Play", () => play(variant.id, signal), { icon: "plus", kind: "tool" });
  render(stage.tools, tools, playToo, commonTools(stage, listed));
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
          : moveName(event.move, stage.game.piles, variant.layout);
    prompt.stand(game.stuck ? "No moves remain." : last);
    stage.show(game, event);
  };
}

/** As `watchAt`, for a live game, with its gallery. @param {Stage} stage @param {Child[]} tools */
export function spectate(stage, ...tools) {
  // TV may show a player their own game, whose odds and calls aren't for them.
  if (isMe(stage.game.player)) return watchAt(stage, tools, []);
  // The strip takes its room at once, so that the cards don't shift when it is filled.
  const strip = h("section", { class: "gallery", "aria-label": "Gallery" });
  stage.element.append(strip);
  import("../gallery/gallery.js").then(
    ({ seatGallery }) => seatGallery(stage, strip),
    () => strip.remove(),
  );
  return watchAt(stage, tools, boardKeys(stage.variant, "Call"));
}

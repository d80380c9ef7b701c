// The table of a game that is yours.

import { legalButtons } from "../game/choices.js";
import { Seat } from "../game/seat.js";
import { h, render } from "../lib/dom.js";
import { ask } from "../net/link.js";
import { hostDialog, mayRun } from "../race/host.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { announce } from "../ui/notices.js";
import { go } from "../ui/router.js";
import { newGameDialog } from "../ui/start.js";
import { commonTools, rulesDialog } from "./dialogs.js";
import { Hand } from "./hand.js";
import { hinting, mayHint } from "./hints.js";
import { keysOf, listenToKeys, onKey } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";

/** @import { Stage } from "./stage.js" */

/** Gives the function that takes each new position. @param {Stage} stage */
export function playAt(stage) {
  const { board, prompt, variant, signal } = stage;
  const { id, undo: mayUndo, race } = stage.game;
  const seat = new Seat(stage.game, variant.layout, signal);
  const hand = new Hand(board, seat, prompt, variant);
  let stuckDismissed = false;

  /** @param {() => void} act */
  const afresh = (act) => () => {
    hand.putBack();
    act();
  };
  const undo = afresh(() => (mayUndo ? seat.undo() : prompt.say("Undo is off in this game.")));
  const finish = afresh(() => seat.finish());
  const hint = hinting(stage, seat, hand);
  const newGame = () => newGameDialog(seat.game);
  const resign = () =>
    confirm("Resign this game?", "It ends here, and counts as a loss.", "Resign", (open) =>
      ask("resign", { game: id }, open),
    );

  async function review() {
    await ask("resign", { game: id }, signal);
    go(`/game/${id}?review`);
  }

  function drawNotice() {
    const { game } = seat;
    const offers = legalButtons(game, variant).map(({ move, label }) =>
      button(label, () => hand.play(move), { kind: "primary", icon: "again" }),
    );
    if (game.finishable) offers.push(button("Finish", finish, { kind: "primary", icon: "finish" }));
    render(stage.offers, offers);
    if (game.outcome) return;
    stuckDismissed &&= game.stuck;
    if (!game.stuck || stuckDismissed) return stage.notice();
    stage.notice(
      "No moves remain",
      h("p", "", "Nothing from here leads anywhere."),
      h(
        "div",
        "buttons",
        button("Take back", undo, { kind: "primary", icon: "undo" }),
        race ? button("Give up", resign) : button("New game", newGame),
        !race && button("Resign and review", review, { icon: "chart" }),
        button(
          "Look again",
          () => {
            stuckDismissed = true;
            drawNotice();
          },
          { icon: "close", kind: "bare ghostly" },
        ),
      ),
    );
  }

  function draw() {
    const { game } = seat;
    board.show(seat.piles, game.locked);
    board.element.setAttribute("aria-busy", String(!seat.settled));
    hand.mark();
    drawNotice();
    drawTools();
  }

  function drawTools() {
    const { game } = seat;
    const disabled = Boolean(game.outcome);
    const hosted = stage.view && mayRun(stage.view.race) && stage.view.race;
    render(
      stage.tools,
      button("Undo", undo, { icon: "undo", kind: "tool", disabled: disabled || !mayUndo }),
      mayHint(stage) && button("Hint", hint, { icon: "hint", kind: "tool", disabled }),
      button("New", newGame, { icon: "plus", kind: "tool" }),
      button("Resign", resign, { icon: "flag", kind: "tool", disabled }),
      hosted && button("Host", () => hostDialog(hosted), { icon: "person", kind: "tool" }),
      commonTools(stage, keysOf(variant, mayHint(stage))),
    );
  }

  /** @type {Record<string, () => void>} */
  const commands = {
    u: undo,
    "Control+z": undo,
    h: hint,
    f: finish,
    n: newGame,
    "?": () => rulesDialog(variant, mayHint(stage)),
  };
  onKey((key) => commands[key], signal);
  listenToKeys(board, hand, variant, signal);
  listenToPointer(board, seat, hand, signal);
  seat.changed.listen(draw, signal);
  stage.raced.listen(drawTools, signal);
  seat.refused.listen((reason) => prompt.say(reason), signal);

  return (/** @type {Game} */ game, /** @type {GameEvent | undefined} */ event) => {
    if (event) prompt.say("");
    if (game.stuck && !seat.game.stuck) announce("No moves remain.");
    seat.update(game, event);
    stage.update(game, event);
  };
}

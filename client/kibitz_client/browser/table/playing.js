// The table of a game that is yours. What the first card doesn't need is fetched just after it.

import { legalButtons } from "../game/choices.js";
import { rulesDialog } from "../help/dialogs.js";
import { render } from "../lib/dom.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { later, restartable } from "../lib/signals.js";
import { settings } from "../lib/storage.js";
import { announce } from "../lib/toasts.js";
import { ask, state } from "../net/link.js";
import { isDuel } from "../race/basics.js";
import { Seat } from "../seat/seat.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { styled } from "../ui/router.js";
import { Hand } from "./hand.js";
import { listenToKeys, onKey } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { commonTools } from "./tools.js";

/** @import { Table } from "./table.js" */

const SLOW_MS = 1500;

/** Whether hints are allowed. In a race the answer is no until its terms have arrived. @param {Table} table */
function mayHint({ game, view }) {
  return !game.race || Boolean(view?.race.hints);
}

/** @param {number} n @param {boolean} offline */
function movesWaiting(n, offline) {
  return offline
    ? tPlural(
        {
          one: "{n} move waiting to be sent when the connection is back.",
          other: "{n} moves waiting to be sent when the connection is back.",
        },
        n,
      )
    : tPlural(
        { one: "{n} move waiting for the server.", other: "{n} moves waiting for the server." },
        n,
      );
}

/** Keep the player told of moves that are waiting, or were lost. @param {Table} table @param {Seat} seat */
function reportOn({ prompt, signal, board }, seat) {
  const restartTimer = restartable(signal);
  let slow = false;
  let heard = 0;

  function draw() {
    const { length } = seat.ahead;
    const offline = state.value !== "online";
    const waiting = length > 0 && (offline || slow);
    const move = waiting && seat.unshown;
    const unshown = move ? ` ${t("Not shown on the cards yet: {move}.", { move })}` : "";
    const words = waiting ? movesWaiting(length, offline) + unshown : "";
    prompt.pin(seat.news.value || words);
  }

  seat.changed.listen(() => {
    const waitingAt = seat.settled ? 0 : seat.game.seq;
    if (waitingAt !== heard) {
      [heard, slow] = [waitingAt, false];
      const timer = restartTimer();
      const late = () => {
        slow = true;
        draw();
      };
      if (waitingAt) later(SLOW_MS, late, timer);
    }
    draw();
  }, signal);
  seat.news.listen(draw, signal);
  state.listen(draw, signal);
  seat.refused.listen((reason) => prompt.say(reason), signal);
  board.element.addEventListener("pointerdown", () => seat.clearNews());
}

/**
 * Gives the function that takes each new position.
 * @param {Table} table
 * @param {(error: unknown) => void} failed for a part that is needed, and couldn't be fetched
 */
export function playAt(table, failed) {
  const { board, prompt, variant, signal } = table;
  const { id, undo: mayUndo, race, custom } = table.game;
  const seat = new Seat(table.game, variant.layout, signal);
  const hand = new Hand(board, seat, prompt, variant);
  /** The event after which a hint found nothing. */
  let hopelessAt = 0;
  let dismissed = false;
  /** @type {typeof import("../race/host.js") | null} */
  let hosting = null;

  /** @param {() => void} act */
  const afresh = (act) => () => {
    hand.putBack();
    act();
  };
  const undo = afresh(() => (mayUndo ? seat.undo() : prompt.say(t("Undo is off in this game."))));
  const redo = afresh(() => (mayUndo ? seat.redo() : undo()));
  const finish = afresh(() => seat.finish());
  /** @type {(() => void) | undefined} */
  let takeHint;
  const fetchHints = async () => {
    const { hintCommand } = await import("./hints.js");
    takeHint ??= hintCommand(table, seat, hand, () => {
      // A notice that is already up doesn't take the focus again, and so isn't heard.
      if (atDeadEnd()) announce(t("No move looks helpful from here."));
      [hopelessAt, dismissed] = [seat.game.seq, false];
      drawDeadEnd();
    });
    return takeHint;
  };
  async function hint() {
    if (mayHint(table)) (takeHint ?? (await fetchHints()))();
    else if (table.view) prompt.say(t("Hints are off in this race."));
  }
  const showRules = () => rulesDialog(variant, mayHint(table));
  const newGame = async () => (await import("../deal/options.js")).optionsDialog(seat.game);
  const adjust = async () => (await import("../settings/display.js")).settingsDialog();
  function cost() {
    if (table.view && isDuel(table.view.race))
      return t("Your progress so far becomes your result.");
    return custom && !race ? t("It ends here.") : t("It ends here, and counts as a loss.");
  }
  const resign = () =>
    confirm(
      t("Resign this game?"),
      cost(),
      tContext("the button that confirms it", "Resign"),
      (open) => ask("resign", { game: id }, open),
    );
  function dismiss() {
    dismissed = true;
    drawDeadEnd();
  }

  function atDeadEnd() {
    const { stuck, seq, outcome } = seat.game;
    dismissed &&= stuck || seq === hopelessAt;
    return !outcome && !dismissed && (stuck || seq === hopelessAt);
  }

  function drawDeadEnd() {
    if (atDeadEnd())
      import("./next-steps.js").then(
        ({ showDeadEnd }) => atDeadEnd() && showDeadEnd(table, { undo, resign, dismiss }),
        failed,
      );
    else if (!seat.game.outcome) table.notice();
  }

  function draw() {
    const { game } = seat;
    board.show(seat.piles, game.locked, game.notes);
    board.element.dataset.settled = String(seat.settled);
    hand.mark();
    render(
      table.offers,
      legalButtons(game, variant).map(({ move, label }) =>
        button(label, () => hand.play(move), { kind: "primary", icon: "again" }),
      ),
      game.finishable &&
        button(tContext("play out a game that is as good as won", "Finish"), finish, {
          kind: "primary",
          icon: "finish",
        }),
    );
    drawDeadEnd();
    drawTools();
  }

  function drawTools() {
    const { game } = seat;
    const disabled = Boolean(game.outcome);
    const hosted = table.view && hosting?.mayRun(table.view.race) && table.view.race;
    render(
      table.tools,
      button(t("Undo"), undo, { icon: "undo", kind: "tool", disabled: disabled || !mayUndo }),
      mayUndo &&
        button(tContext("play an undone move again", "Redo"), redo, {
          icon: "redo",
          kind: "tool",
          idle: !seat.mayRedo,
        }),
      mayHint(table) && button(t("Hint"), hint, { icon: "hint", kind: "tool", disabled }),
      button(tContext("a button that starts a new game", "New"), newGame, {
        icon: "plus",
        kind: "tool",
      }),
      button(t("Resign"), resign, { icon: "flag", kind: "tool", disabled }),
      hosted &&
        button(
          tContext("a button that opens the host's controls", "Host"),
          () => hosting?.hostDialog(hosted),
          { icon: "person", kind: "tool" },
        ),
      commonTools(table, showRules),
      button(t("Settings"), adjust, { icon: "settings", kind: "tool" }),
    );
  }

  /** Fetch the other modules now, since the link may be down by the time that they are wanted. */
  function fetchTheRest() {
    const { lesson, family } = variant;
    const untaught = !race && !seat.game.moves && !settings.value.taught.includes(family);
    const rules = styled("lesson", import("../help/rules.js"));
    return Promise.allSettled([
      rules,
      lesson &&
        untaught &&
        Promise.all([import("./guide.js"), rules]).then(([{ guide }]) => guide(table, lesson)),
      race &&
        import("../race/host.js").then((module) => {
          hosting = module;
          drawTools();
        }),
      import("./safe.js").then(({ sendSafeCardsHome }) => sendSafeCardsHome(table, seat)),
      import("./sounds.js").then(({ playSounds }) => playSounds(table, seat)),
      fetchHints(),
      import("./share.js"),
      import("./next-steps.js"),
      import("../deal/options.js"),
      import("../settings/display.js"),
    ]);
  }

  /** @type {Record<string, () => void>} */
  const commands = {
    u: undo,
    "Control+z": undo,
    y: redo,
    "Control+y": redo,
    "Control+Shift+z": redo,
    h: hint,
    f: finish,
    n: newGame,
    "?": showRules,
  };
  onKey((key) => table.offeredFor(key) ?? commands[key], signal);
  listenToKeys(board, hand, variant, signal);
  listenToPointer(board, seat, hand, signal);
  table.narration.tell((narrator) => narrator.join(seat, hand));
  seat.changed.listen(() => table.narration.tell((narrator) => narrator.foresee(seat)), signal);
  reportOn(table, seat);
  seat.changed.listen(draw, signal);
  table.raceChanged.listen(drawTools, signal);
  table.afterPainting(fetchTheRest);

  return (/** @type {Game} */ game, /** @type {GameEvent | undefined} */ event) => {
    if (event) prompt.say("");
    table.narrate(game, event, seat.ahead[0]?.type === "finish");
    seat.update(game, event);
    table.update(game, event);
  };
}

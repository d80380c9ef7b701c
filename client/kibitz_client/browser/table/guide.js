// A first game's guided opening: a tour of the table, then a word on each of the first moves.

import { h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { within } from "../lib/signals.js";
import { choose, settings } from "../lib/storage.js";
import { announce } from "../lib/toasts.js";
import { button } from "../ui/controls.js";

/** @import { Table } from "./table.js" */

const MOVES_GUIDED = 6;

/** @param {Game} game */
function yourMove({ forced }) {
  const text = forced.length
    ? t("Play a gold card: tap one of the marked places, or drag it there.")
    : t("Move any cards that fit, or tap the stock to draw.");
  return { label: t("Your move"), text, roles: null };
}

/** It lies over the table without blocking it, and a move ends the tour. @param {Table} table @param {Lesson} lesson */
export function guide(table, { steps }) {
  const { board, variant } = table;
  const lifetime = within(table.signal);
  const element = h("section", { class: "guide", "aria-label": t("Guide") });
  let reached = 0;
  let announced = -1;

  /** @param {string[] | null} roles null for every pile */
  function light(roles) {
    for (const { id, role } of variant.layout.piles)
      board.piles[id].classList.toggle("dimmed", Boolean(roles && !roles.includes(role)));
  }

  function learnt() {
    const { taught } = settings.value;
    if (!taught.includes(variant.family)) choose({ taught: [...taught, variant.family] });
  }

  function end() {
    learnt();
    light(null);
    lifetime.abort();
    if (element.contains(document.activeElement)) table.focus();
    element.remove();
  }

  function next() {
    reached += 1;
    draw();
    if (reached === steps.length) table.focus();
  }

  function draw() {
    const { game } = table;
    if (game.outcome || game.moves >= MOVES_GUIDED) return end();
    const touring = !game.moves && reached < steps.length;
    const { label, text, roles } = touring ? steps[reached] : yourMove(game);
    if (!touring) learnt();
    // Only the tour is spoken. After it, the prompt says what can be played.
    if (touring && announced !== reached) announce(`${label}. ${text}`);
    announced = reached;
    light(roles);
    render(
      element,
      h("p", "", h("strong", "", `${label}. `), text),
      h(
        "div",
        "buttons",
        touring &&
          h("small", "muted", t("{step} of {steps}", { step: reached + 1, steps: steps.length })),
        button(t("Skip"), end, { kind: "small ghostly" }),
        touring &&
          button(tContext("the next step of a tour", "Next"), next, { kind: "small primary" }),
      ),
    );
  }

  if (lifetime.signal.aborted) return;
  board.element.after(element);
  table.moved.listen(draw, lifetime.signal);
  draw();
}

// A win: the cards leap from their piles and tumble off the table.

import { animated, h } from "../lib/dom.js";
import { face } from "./art.js";

/** @import { Board } from "./board.js" */

const FLIGHT_MS = 2200;
const STEPS = 16;

/** @param {Board} board */
export function celebrate(board) {
  if (!animated() || !board.geometry) return;
  const { clientWidth: width, clientHeight: height } = board.element;
  const { design } = board.geometry;
  const layer = h("div", { class: "fountain", "aria-hidden": "true" });
  const flights = Object.values(board.cards).flatMap((cards) =>
    cards.map((card, index) => {
      const flyer = h(
        "div",
        { class: "skin", style: `left:${card.x}px;top:${card.y}px` },
        face(card.name, design),
      );
      layer.append(flyer);
      const across = Math.random() * width * 1.3 - width * 0.15 - card.x;
      const lift = height * (0.3 + Math.random() * 0.7);
      const spin = (Math.random() - 0.5) * 900;
      const frames = Array.from({ length: STEPS + 1 }, (_, step) => {
        const t = step / STEPS;
        const fall = (height * 1.3 + lift) * t * t - lift * t;
        return {
          opacity: step < STEPS ? 1 : 0,
          transform: `translate(${across * t}px,${fall}px) rotate(${spin * t}deg)`,
        };
      });
      const delay = (cards.length - index) * 190 + Math.random() * 190;
      return flyer.animate(frames, { duration: FLIGHT_MS, delay }).finished;
    }),
  );
  board.element.append(layer);
  Promise.allSettled(flights).then(() => layer.remove());
}

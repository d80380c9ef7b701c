// Line charts that stretch to any box. Their labels are HTML laid over them, so that text isn't
// stretched.

import { h, svg } from "../lib/dom.js";

/** A line's class, and its points as `[x, y]` from 0 to 1. @typedef {{kind: string, points: number[][]}} Line */

/** @param {Line[]} lines */
export function chart(lines) {
  const markup = lines.map(({ kind, points }) => {
    const spots = points.map(([x, y]) => `${(1000 * x).toFixed(1)},${(100 - 100 * y).toFixed(1)}`);
    return `<polyline class="${kind}" points="${spots.join(" ")}"/>`;
  });
  const element = svg(
    "0 0 1000 100",
    `<path d="M0 0H1000M0 50H1000M0 100H1000"/>${markup.join("")}`,
  );
  element.setAttribute("preserveAspectRatio", "none");
  element.classList.add("chart");
  return element;
}

/**
 * A chart with evenly spaced marks on both axes.
 * @param {Line[]} lines
 * @param {{up: (string | number)[], along: (string | number)[], spoken: string}} labels `up` is from the top down, and `spoken` describes the chart
 */
export function labelledChart(lines, { up, along, spoken }) {
  const scale = (/** @type {string} */ kind, /** @type {(string | number)[]} */ marks) =>
    h(
      "div",
      kind,
      marks.map((mark) => h("span", "", mark)),
    );
  return h(
    "div",
    { class: "axes", role: "img", "aria-label": spoken },
    scale("up", up),
    h("div", "plot", chart(lines)),
    scale("along", along),
  );
}

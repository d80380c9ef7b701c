// Line charts that stretch to any box. Their labels are HTML laid over them, so that text isn't
// stretched.

import { svg } from "../lib/dom.js";

/**
 * @param {{kind: string, points: number[][]}[]} lines each with its class, and `[x, y]` from 0 to 1
 */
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

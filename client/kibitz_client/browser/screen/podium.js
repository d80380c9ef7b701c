// The first three places. Equal ranks share a step.

import { h } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { icon } from "../ui/icons.js";
import { nameOf } from "../ui/names.js";

/** @import { Line } from "./ladder.js" */

const NAMES_ON_A_STEP = 4;

/** @param {number} rank @param {Line[]} sharing */
function step(rank, sharing) {
  const unnamed = sharing.length - NAMES_ON_A_STEP;
  const [{ figure, note }] = sharing;
  return h(
    "li",
    `step-${rank}${sharing.length > 1 ? " tied" : ""}`,
    rank === 1 && icon("trophy"),
    sharing.slice(0, NAMES_ON_A_STEP).map((line) => nameOf(line.player, line)),
    unnamed > 0 && h("small", "", `and ${unnamed} more`),
    h("p", "", h("strong", "", ordinal(rank)), h("span", "", figure), note && h("small", "", note)),
  );
}

/** @param {Line[]} lines */
export function steps(lines) {
  return [1, 2, 3].flatMap((rank) => {
    const sharing = lines.filter((line) => line.rank === rank);
    return sharing.length ? step(rank, sharing) : [];
  });
}

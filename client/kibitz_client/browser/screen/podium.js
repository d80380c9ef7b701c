// The first three places. Equal ranks share a step.

import { h, render } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { t, tPlural } from "../lib/language.js";
import { icon } from "../ui/icons.js";
import { nameOf } from "../ui/names.js";
import { emOf, onResize, widest } from "./measure.js";

/** @import { Line } from "./ladder.js" */

const NAMES_ON_A_STEP = 4;
/** The champions' type, in ems. A word is broken rather than set smaller than `unbroken`. */
const TYPE = { most: 1.9, unbroken: 1.3, least: 0.6, step: 0.1 };

/** @param {number} rank @param {Line[]} sharing */
function step(rank, sharing) {
  const unnamed = sharing.length - NAMES_ON_A_STEP;
  const [{ figure, note }] = sharing;
  return h(
    "li",
    `step-${rank}${sharing.length > 1 ? " tied" : ""}`,
    rank === 1 && icon("trophy"),
    sharing.slice(0, NAMES_ON_A_STEP).map((line) => nameOf(line.player, line)),
    unnamed > 0 && h("small", "", tPlural({ one: "and {n} more", other: "and {n} more" }, unnamed)),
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

/** All its names shrink together until they fit, so a lower step never has the larger type. */
export class Podium {
  element = h("ol", { class: "screen-podium", "aria-label": t("Podium") });

  /** @param {AbortSignal} signal */
  constructor(signal) {
    onResize(this.element, () => this.#fit(), signal);
  }

  /** @param {Line[]} lines */
  show(lines) {
    render(this.element, steps(lines));
    this.#fit();
  }

  #fit() {
    const { element } = this;
    const all = [...element.querySelectorAll("li")];
    const sizes = all.map((one) => {
      const names = [...one.querySelectorAll("bdi")].map(({ textContent }) => textContent);
      const words = names.join(" ").split(/[ -]/);
      return one.clientWidth / emOf(element) / (widest(words, element) + 0.6);
    });
    let size = Math.max(TYPE.unbroken, Math.min(TYPE.most, ...sizes));
    do {
      element.style.setProperty("--names", `${size}em`);
      size -= TYPE.step;
    } while (size >= TYPE.least && all.some((one) => one.offsetHeight > element.clientHeight));
  }
}

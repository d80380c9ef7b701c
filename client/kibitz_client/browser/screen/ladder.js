// A list of people that fills its box in the largest type that fits. Lines glide to new places.

import { animated, h, render } from "../lib/dom.js";
import { nameOf } from "../ui/names.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @typedef {object} Line
 * @property {Player} player
 * @property {number | null} namesake
 * @property {number | string} [rank]
 * @property {number} [share] how much of its bar is filled, from 0 to 1
 * @property {string | number} [figure] a time, a count of cards or points
 * @property {Child} [note] said before the figure
 * @property {"won" | "out" | false} [mood]
 */

const GLIDE_MS = 600;
const MOST_COLUMNS = 5;
/** A line's height, in ems. */
const PITCH = 1.5;
/** One column is easier to read, so each further one must make the type this much larger. */
const WORTH_A_COLUMN = 1.12;
/** As a multiple of the screen's usual font size. */
const LARGEST_TYPE = 1.9;

/**
 * @param {number} lines
 * @param {number} ems the least width of a line
 * @param {HTMLElement} box
 * @param {number} largest type, in pixels
 */
function shape(lines, ems, { clientWidth: width, clientHeight: height }, largest) {
  let best = { columns: 1, rows: 1, size: 0 };
  for (let columns = 1; columns <= MOST_COLUMNS; columns++) {
    const rows = Math.max(1, Math.ceil(lines / columns));
    const size = Math.min(height / rows / PITCH, width / columns / ems, largest);
    if (size > best.size * WORTH_A_COLUMN) best = { columns, rows, size };
  }
  return best;
}

export class Ladder {
  #list = h("ol");
  #more = h("p");
  element = h("div", "screen-ladder", this.#list, this.#more);
  /** By player. @type {Map<string, HTMLElement>} */
  #items = new Map();
  #ems;

  /** @param {string} label @param {number} ems the least width of a line @param {AbortSignal} signal */
  constructor(label, ems, signal) {
    this.#ems = ems;
    this.#list.setAttribute("aria-label", label);
    const observer = new ResizeObserver(() => this.#fit());
    observer.observe(this.#list);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** @param {Line[]} lines @param {number} total counting those that weren't sent */
  show(lines, total) {
    const before = this.#items;
    const places = new Map(
      [...before.values()].map((item) => [item, [item.offsetLeft, item.offsetTop]]),
    );
    this.#items = new Map(lines.map(({ player }) => [player.id, before.get(player.id) ?? h("li")]));
    for (const [id, item] of before) if (!this.#items.has(id)) item.remove();
    [...this.#items.values()].forEach((item, index) => {
      fill(item, lines[index], lines);
      const occupant = this.#list.children[index];
      if (occupant !== item) this.#list.insertBefore(item, occupant ?? null);
    });
    const unlisted = total - lines.length;
    render(this.#more, unlisted > 0 && `and ${unlisted.toLocaleString("en")} more`);
    this.#fit();
    if (animated()) for (const item of this.#items.values()) glide(item, places.get(item));
  }

  #fit() {
    const largest = LARGEST_TYPE * Number.parseFloat(getComputedStyle(this.element).fontSize);
    const { columns, rows, size } = shape(this.#items.size, this.#ems, this.#list, largest);
    this.#list.style.cssText = `--columns:${columns};--rows:${rows};font-size:${size}px`;
  }
}

/** @param {HTMLElement} item @param {Line} line @param {Line[]} among */
function fill(item, line, among) {
  const { player, rank, share = 0, figure, note, mood } = line;
  item.className = mood || "";
  render(
    item,
    h("span", { class: "filled", style: `width:${100 * share}%` }),
    rank && h("span", "nth", rank),
    nameOf(player, line, among),
    h("small", "", note),
    h("strong", "", figure),
  );
}

/** @param {HTMLElement} item @param {number[] | undefined} from none for a newcomer */
function glide(item, from) {
  const timing = { duration: GLIDE_MS, easing: "ease-in-out" };
  if (!from) return void item.animate({ opacity: [0, 1] }, timing);
  const [x, y] = [from[0] - item.offsetLeft, from[1] - item.offsetTop];
  // Added to any glide under way, so that a line which moves twice doesn't jump.
  if (x || y)
    item.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { ...timing, composite: "add" });
}

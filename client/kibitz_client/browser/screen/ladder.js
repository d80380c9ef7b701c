// A list of people that fills its box in the largest type that fits. If that would be too small,
// the leaders stay and the rest take turns, a page at a time. Lines glide to new places.

import { animated, h, render } from "../lib/dom.js";
import { t, tPlural } from "../lib/language.js";
import { every } from "../lib/signals.js";
import { nameOf, spokenName } from "../ui/names.js";
import { dotted } from "../ui/parts.js";
import { arrange, isOnPage, oneColumn } from "./arrangement.js";
import { emOf, onResize, widest } from "./measure.js";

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
const PAGE_MS = 6000;
/** Between lines, as in the style sheet. */
const GAP_EMS = 0.16;
/** The width that is set aside for names, in ems. */
const NAME_EMS = { least: 7, most: 19 };
/** The share of the names that set that width. The longest few are shrunk, so as not to cost everybody a column. */
const USUAL_NAMES = 0.9;
/** A name is shrunk this far to fit on one line. Two lines of this size fit too. */
const SMALLEST_NAME = 0.62;

export class Ladder {
  #list = h("ol");
  #legend = h("p", "legend");
  #more = h("p", "more");
  element = h("div", "screen-ladder", this.#list, h("div", "foot", this.#legend, this.#more));
  /** By player. @type {Map<string, HTMLElement>} */
  #items = new Map();
  #nameEms = 0;
  #unlisted = 0;
  #page = 0;
  #pages = 1;
  #beside;
  #leaders;

  /**
   * @param {string} label
   * @param {number} beside the width of all that a line holds beside its name, in ems
   * @param {AbortSignal} signal
   * @param {number} [leaders] how many lines stay on every page
   */
  constructor(label, beside, signal, leaders = 0) {
    this.#beside = beside;
    this.#leaders = leaders;
    this.#list.setAttribute("aria-label", label);
    onResize(this.#list, () => this.#fit(), signal);
    every(PAGE_MS, () => this.#turn(), signal);
  }

  /** @param {Line[]} lines @param {number} total counting those that weren't sent @param {string} [legend] says what the figures are */
  show(lines, total, legend = "") {
    const [before, places] = [this.#items, this.#places()];
    this.#items = new Map(lines.map(({ player }) => [player.id, before.get(player.id) ?? h("li")]));
    for (const [id, item] of before) if (!this.#items.has(id)) item.remove();
    [...this.#items.values()].forEach((item, index) => {
      fill(item, lines[index]);
      const occupant = this.#list.children[index];
      if (occupant !== item) this.#list.insertBefore(item, occupant ?? null);
    });
    const names = lines.map(spokenName).sort((a, b) => a.length - b.length);
    const longest = widest(names.slice(0, Math.ceil(USUAL_NAMES * names.length)), this.element);
    this.#nameEms = Math.min(Math.max(longest, NAME_EMS.least), NAME_EMS.most);
    this.#unlisted = total - lines.length;
    render(this.#legend, legend);
    this.#fit();
    this.#glideFrom(places);
  }

  #turn() {
    if (this.#pages === 1) return;
    const places = this.#places();
    this.#page = (this.#page + 1) % this.#pages;
    this.#fit();
    this.#glideFrom(places);
  }

  #onShow() {
    return [...this.#items.values()].filter(({ hidden }) => !hidden);
  }

  #places() {
    return new Map(this.#onShow().map((item) => [item, [item.offsetLeft, item.offsetTop]]));
  }

  /** @param {Map<HTMLElement, number[]>} places */
  #glideFrom(places) {
    if (animated()) for (const item of this.#onShow()) glide(item, places.get(item));
  }

  #fit() {
    const [list, em] = [this.#list, emOf(this.element)];
    if (!list.clientHeight) return;
    const lines = this.#items.size;
    // On an upright phone the style sheet lets the list grow, and the page scrolls.
    const arrangement =
      getComputedStyle(list).display === "grid"
        ? arrange(
            { lines, leaders: this.#leaders, ems: this.#nameEms + this.#beside },
            { width: list.clientWidth / em, height: list.clientHeight / em },
          )
        : oneColumn(lines);
    const { size, pitch, columns, rows, leaders, leaderSize, pages } = arrangement;
    this.#pages = pages;
    this.#page = Math.min(this.#page, pages - 1);
    const larger = leaderSize / size;
    // Not for reading.
    const heights = `${larger * pitch - GAP_EMS}em `.repeat(leaders);
    list.style.cssText = `--columns:${columns};--larger:${larger};font-size:${size}em`;
    list.style.gridTemplateRows = `${heights}repeat(${rows}, minmax(0, 2.4em))`;
    list.classList.toggle("two-lines", pitch > 2);
    [...this.#items.values()].forEach((item, index) => {
      item.hidden = !isOnPage(index, this.#page, arrangement);
      item.classList.toggle("leader", index < leaders);
      item.style.gridRow = index < leaders ? `${index + 1}` : "";
    });
    render(
      this.#more,
      dotted(
        pages > 1 && t("Page {page} of {pages}", { page: this.#page + 1, pages }),
        this.#unlisted > 0 &&
          tPlural({ one: "and {n} more", other: "and {n} more" }, this.#unlisted),
      ),
    );
    keepNamesWhole(this.#onShow());
  }
}

/** Shrink each name that is too long for its line, and let it wrap if that isn't enough. @param {HTMLElement[]} items */
function keepNamesWhole(items) {
  const names = items.flatMap((item) => item.querySelector("bdi") ?? []);
  for (const name of names) name.style.cssText = "";
  // Everything is measured before anything is changed, so that the page is laid out only once.
  const shares = names.map(({ clientWidth, scrollWidth, clientHeight, scrollHeight }) =>
    Math.min(clientWidth / scrollWidth, scrollHeight > 1.2 * clientHeight ? SMALLEST_NAME : 1),
  );
  names.forEach((name, at) => {
    if (shares[at] < 1)
      name.style.cssText = `white-space:normal;font-size:${Math.max(0.97 * shares[at], SMALLEST_NAME)}em`;
  });
}

/** @param {HTMLElement} item @param {Line} line */
function fill(item, line) {
  const { player, rank, share = 0, figure, note, mood } = line;
  item.className = mood || "";
  render(
    item,
    h("span", { class: "filled", style: `width:${100 * share}%` }),
    rank && h("span", "nth", rank),
    nameOf(player, line),
    h("small", "", note),
    h("strong", "", figure),
  );
}

/** @param {HTMLElement} item @param {number[] | undefined} from none for a line that wasn't on show */
function glide(item, from) {
  const timing = { duration: GLIDE_MS, easing: "ease-in-out" };
  if (!from) return void item.animate({ opacity: [0, 1] }, timing);
  const [x, y] = [from[0] - item.offsetLeft, from[1] - item.offsetTop];
  // Added to any glide under way, so that a line which moves twice doesn't jump.
  if (x || y)
    item.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { ...timing, composite: "add" });
}

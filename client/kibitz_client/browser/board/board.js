// Draws piles by a layout, and animates the difference between one position and the next.

import { FACE_DOWN, pileName } from "../game/notation.js";
import { animated, h, render } from "../lib/dom.js";
import { t, tPlural } from "../lib/language.js";
import { Topic } from "../lib/signals.js";
import { settings } from "../lib/storage.js";
import { icon } from "../ui/icons.js";
import { emblem } from "./art.js";
import { Card } from "./card.js";
import { arrange, stockOnTheRight } from "./geometry.js";
import { match } from "./match.js";

const DEAL_STEP_MS = 16;

/** @type {WeakMap<HTMLElement, string>} */
const styles = new WeakMap();

/** Writing even an unchanged style costs a recalculation, for every card at every move. @param {HTMLElement} element @param {string} css */
function restyle(element, css) {
  if (styles.get(element) !== css) element.style.cssText = css;
  styles.set(element, css);
}

export class Board {
  /** @type {Record<string, HTMLElement>} */
  piles = {};
  /** Bottom to top. @type {Record<string, Card[]>} */
  cards = {};
  /** Each pile in words. @type {Record<string, string>} */
  summaries = {};
  /** @type {ReturnType<typeof arrange> | null} */
  geometry = null;
  /** @type {Topic<void>} */
  resized = new Topic();
  /** @type {Piles | null} */
  #shown = null;
  /** @type {{cards: Card[], x: number, y: number} | null} */
  #carried = null;
  #captions = h("div", { "aria-hidden": "true" });
  #space = { width: 0, height: 0, captioned: false, rem: 16 };
  #summary = "";
  #real;
  #captioned;

  /**
   * @param {Layout} layout
   * @param {"real" | "picture" | "miniature"} kind only a real one has names and data attributes, and a miniature has no captions
   * @param {AbortSignal} signal
   */
  constructor(layout, kind, signal) {
    this.layout = layout;
    this.#real = kind === "real";
    this.#captioned = kind !== "miniature";
    const role = this.#real
      ? { role: "group", "aria-label": t("Card table") }
      : { "aria-hidden": "true" };
    this.element = h("div", { class: `board ${kind}`, ...role }, this.#captions);
    for (const place of [...layout.piles].sort((a, b) => a.row - b.row || a.column - b.column)) {
      const slot = h(
        "div",
        { class: "slot", "aria-hidden": "true" },
        place.mark === "↻" ? icon("again") : emblem(place.mark),
      );

      const names = this.#real ? { role: "img", "data-pile": place.id } : {};
      this.piles[place.id] = h(
        "div",
        { class: `pile role-${place.role}`, ...names },
        slot,
        h("div", "badge"),
      );
      this.cards[place.id] = [];
      this.element.append(this.piles[place.id]);
    }
    const observer = new ResizeObserver(() => this.#measure() && this.#draw(false));
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
    if (this.#real) settings.listen(() => this.#draw(false), signal);
  }

  /** Whether the board's size has changed. */
  #measure() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === this.#space.width && height === this.#space.height) return false;
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    this.#space = { width, height, captioned: this.#captioned, rem };
    this.resized.emit();
    return true;
  }

  /** @param {Piles} piles @param {string[]} locked @param {Game["notes"]} [notes] */
  show(piles, locked, notes = {}, stagger = 0) {
    const open = this.layout.piles.filter(({ id, closes_at }) => closes_at && notes[id]);
    const summary = JSON.stringify([piles, locked, open]);
    if (summary === this.#summary) return;
    this.#summary = summary;
    const first = !this.#shown;
    if (first) this.#measure();
    this.#shown = piles;
    const hasCells = this.layout.piles.some(({ role }) => role === "cell");
    for (const place of this.layout.piles) {
      const pile = this.piles[place.id];
      const isLocked = locked.includes(place.id);
      // A foundation gets a badge where it could be mistaken for a stray card in its slot, or for a
      // cell.
      const [base] = piles[place.id];
      const founded = place.role === "foundation" && base && (base[0] === place.mark || hasCells);
      pile.classList.toggle("locked", isLocked);
      render(pile.children[1], isLocked ? icon("lock") : founded && icon("home"));
      const toClose = open.includes(place) ? (place.closes_at ?? 0) - piles[place.id].length : 0;
      // Translators: On a pile, in the width of one card. {n} more cards would close it.
      if (toClose > 0)
        pile.dataset.closing = tPlural({ one: "{n} to close", other: "{n} to close" }, toClose);
      else delete pile.dataset.closing;
      if (!this.#real) continue;
      const state = isLocked ? "locked" : founded && !hasCells ? "foundation" : "";
      this.#name(place, pileName(place, piles[place.id], toClose > 0 ? toClose : state));
      if (place.tap) pile.dataset.count = String(piles[place.id].length);
    }
    this.#draw(!first && animated(), stagger);
  }

  /**
   * A screen reader speaks a new name of whatever has the focus, which would say a move twice. So a
   * pile that changes under the keyboard's cursor has only its label, until the cursor leaves.
   * @param {Place} place
   * @param {string} summary
   */
  #name({ id, label }, summary) {
    if (summary === this.summaries[id]) return;
    this.summaries[id] = summary;
    const pile = this.piles[id];
    pile.setAttribute("aria-label", pile.matches(".keyed :focus") ? label : summary);
    pile.onblur = () => pile.setAttribute("aria-label", summary);
  }

  /** Show a new game by dealing it from the stock. @param {Piles} piles */
  deal(piles) {
    const stock = this.layout.piles.find(({ role }) => role === "stock");
    if (stock) {
      const empty = Object.fromEntries(Object.keys(piles).map((id) => [id, []]));
      this.show({ ...empty, [stock.id]: Object.values(piles).flat().fill(FACE_DOWN) }, []);
    }
    this.show(piles, [], {}, DEAL_STEP_MS);
  }

  /** Hold a run with its first card at a point. @param {Card[]} cards @param {number} x @param {number} y */
  carry(cards, x, y) {
    this.#carried = { cards, x, y };
    cards.forEach((card, index) => {
      card.carry(x, y + card.y - cards[0].y, index);
    });
  }

  /** Let go. Cards that `play` doesn't move glide back. @param {() => void} [play] */
  release(play) {
    this.#carried = null;
    play?.();
    this.#draw(animated());
  }

  /** @param {boolean} moving */
  #draw(moving, stagger = 0) {
    const piles = this.#shown;
    if (!piles) return;
    const turned = this.#real && settings.value.stockRight;
    const geometry = arrange(
      turned ? stockOnTheRight(this.layout) : this.layout,
      piles,
      this.#space,
      this.#real ? settings.value.deck : "standard",
    );
    this.geometry = geometry;
    // Every position is read before any is written, which spares the browser a layout per card.
    const seen = new Map(
      moving
        ? Object.values(this.cards)
            .flat()
            .map((card) => [card, card.seenAt()])
        : [],
    );
    const { after, gone } = match(this.cards, piles, () => new Card(this.#real));
    this.cards = after;
    for (const card of gone) card.element.remove();
    restyle(this.element, `--card:${geometry.card}px;--card-height:${geometry.cardHeight}px`);
    render(
      this.#captions,
      geometry.areas.map(({ label, x, y, width, size }) =>
        h(
          "div",
          {
            class: "caption",
            style: `left:${x}px;top:${y}px;width:${width}px;font-size:${size}px`,
          },
          label,
        ),
      ),
    );

    let delay = 0;
    for (const [id, cards] of Object.entries(after)) {
      const { x, y, width, height, index: scale, cards: spots } = geometry.boxes[id];
      const pile = this.piles[id];
      restyle(
        pile,
        `left:${x}px;top:${y}px;width:${width}px;height:${height}px;--index:${scale};--across:${x / (this.#space.width - geometry.card)}`,
      );
      /** @type {Element | null} */
      let previous = pile.querySelector(".badge");
      cards.forEach((card, index) => {
        const [spot, next] = [spots[index], spots[index + 1]];
        if (previous?.nextElementSibling !== card.element) {
          previous?.after(card.element);
          delay += stagger;
        }
        previous = card.element;
        restyle(card.element, `left:${spot.x}px;top:${spot.y}px`);
        card.element.classList.toggle(
          "buried",
          index > 0 && spot.x === next?.x && spot.y === next.y,
        );
        card.paint(piles[id][index], geometry.design, moving, delay);
        card.settle(x + spot.x, y + spot.y, seen.get(card), index, delay);
      });
    }
    if (this.#carried) this.carry(this.#carried.cards, this.#carried.x, this.#carried.y);
  }
}

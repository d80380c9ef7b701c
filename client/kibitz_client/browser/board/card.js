// One card on a board. Its element always lies where the card belongs, and only the skin inside
// it glides or is dragged: so a card can be picked up the moment that it is played.

import { FACE_DOWN } from "../game/notation.js";
import { h } from "../lib/dom.js";
import { face } from "./art.js";

const GLIDE_MS = 220;
const FLIP_MS = 240;
const FLYING = 100;
const CARRIED = 300;

export class Card {
  name = "";
  /** Where it belongs on the board. */
  x = 0;
  y = 0;
  skin = h("div", "skin");
  element = h("div", { class: "card", "aria-hidden": "true" }, this.skin);
  #design = "";
  #real;
  /** @type {Animation | null} */
  #glide = null;

  /** @param {boolean} real false in a miniature, which is only a picture */
  constructor(real) {
    this.#real = real;
  }

  /** @param {string} name @param {import("./art.js").Design} design @param {boolean} moving @param {number} delay */
  paint(name, design, moving, delay) {
    if (name === this.name && design === this.#design) return;
    const down = name === FACE_DOWN;
    const turned = this.name && down !== (this.name === FACE_DOWN);
    this.name = name;
    this.#design = design;
    this.skin.replaceChildren(...(down ? [] : [face(name, design)]));
    this.skin.classList.toggle("down", down);
    if (this.#real) this.element.dataset.card = name;
    if (!turned || !moving) return;
    /** @type {KeyframeAnimationOptions} */
    const timing = { duration: FLIP_MS, delay, fill: "backwards" };
    const [from, to] = down ? [0, 1] : [1, 0];
    this.skin.animate({ scale: ["1 1", "0 1.06", "1 1"] }, timing);
    this.skin.animate(
      { opacity: [from, from, to, to], offset: [0, 0.5, 0.5, 1] },
      { ...timing, pseudoElement: "::after" },
    );
  }

  /** Where the skin is on the board at this instant. */
  seenAt() {
    if (!this.skin.style.translate && this.#glide?.playState !== "running")
      return { x: this.x, y: this.y };
    const [dx, dy] = getComputedStyle(this.skin).translate.split(" ").map(Number.parseFloat);
    return { x: this.x + (dx || 0), y: this.y + (dy || 0) };
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {{x: number, y: number} | undefined} from where to glide from, if at all
   * @param {number} height its place in its pile
   * @param {number} delay
   */
  settle(x, y, from, height, delay) {
    const carried = this.skin.style.translate;
    if (!carried && x === this.x && y === this.y) return;
    this.x = x;
    this.y = y;
    this.#glide?.cancel();
    this.skin.style.cssText = "";
    this.skin.classList.remove("carried");
    if (!from) return;
    // The z-index stays out of the keyframes so that the compositor can run them.
    this.skin.style.zIndex = String(FLYING + height);
    this.#glide = this.skin.animate(
      { translate: [`${from.x - x}px ${from.y - y}px`, "0 0"] },
      { duration: GLIDE_MS, delay, fill: "backwards", easing: "cubic-bezier(.2,.7,.3,1)" },
    );
    this.#glide.onfinish = () => this.skin.style.removeProperty("z-index");
  }

  /** Hold the skin at a point on the board. @param {number} x @param {number} y @param {number} height */
  carry(x, y, height) {
    this.#glide?.cancel();
    this.skin.classList.add("carried");
    this.skin.style.translate = `${x - this.x}px ${y - this.y}px`;
    this.skin.style.zIndex = String(CARRIED + height);
  }
}

// The line of advice beside the cards. It is no live region, since that would miss words that are
// repeated, and say the standing advice again after each interruption. It announces them instead.

import { h, render } from "../lib/dom.js";
import { announce } from "../lib/toasts.js";

const SAY_MS = 4500;

export class Prompt {
  element = h("p", "prompt");
  #standing = "";
  #pinned = "";
  #brief = "";
  #uninterrupted = false;
  #timer = 0;

  /** Say what holds until further notice. @param {string} text @param {string} [spoken] what a screen reader says instead */
  advise(text, spoken = text === this.#standing ? "" : text) {
    announce(spoken);
    if (text && text !== this.#standing && !this.#uninterrupted) this.#brief = "";
    this.#standing = text;
    this.#draw();
  }

  /** Say something that mustn't be missed. It hides the standing advice until it is cleared. @param {string} text */
  pin(text) {
    if (text && text !== this.#pinned) {
      this.#brief = "";
      announce(text);
    }
    this.#pinned = text;
    this.#draw();
  }

  /** Say something for a few seconds. @param {string} text @param {string} [spoken] */
  say(text, spoken = text) {
    announce(spoken);
    this.#brief = text;
    this.#uninterrupted = false;
    clearTimeout(this.#timer);
    if (text) this.#timer = setTimeout(() => this.say(""), SAY_MS);
    this.#draw();
  }

  /** As `say`, but the next move's words don't cut it short. @param {string} text @param {string} [spoken] */
  sayUninterrupted(text, spoken) {
    this.say(text, spoken);
    this.#uninterrupted = true;
  }

  #draw() {
    const urgent = this.#brief || this.#pinned;
    const text = urgent || this.#standing;
    render(this.element, text && h("span", urgent ? "passing" : "", text));
  }
}

// The line of advice beside the cards.

import { h, render } from "../lib/dom.js";

const SAY_MS = 4500;

export class Prompt {
  element = h("p", { class: "prompt", role: "status" });
  #standing = "";
  #pinned = "";
  #brief = "";
  #uninterrupted = false;
  #timer = 0;

  /** Say what holds until further notice. @param {string} text */
  advise(text) {
    if (text && text !== this.#standing && !this.#uninterrupted) this.#brief = "";
    this.#standing = text;
    this.#draw();
  }

  /** Say something that mustn't be missed. It hides the standing advice until it is cleared. @param {string} text */
  pin(text) {
    if (text && text !== this.#pinned) this.#brief = "";
    this.#pinned = text;
    this.#draw();
  }

  /** Say something for a few seconds. @param {string} text */
  say(text) {
    this.#brief = text;
    this.#uninterrupted = false;
    clearTimeout(this.#timer);
    if (text) this.#timer = setTimeout(() => this.say(""), SAY_MS);
    this.#draw();
  }

  /** As `say`, but the next move's words don't cut it short. @param {string} text */
  sayUninterrupted(text) {
    this.say(text);
    this.#uninterrupted = true;
  }

  #draw() {
    const urgent = this.#brief || this.#pinned;
    const text = urgent || this.#standing;
    render(this.element, text && h("span", urgent ? "passing" : "", text));
  }
}

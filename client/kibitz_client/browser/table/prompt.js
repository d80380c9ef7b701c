// The line of advice beside the cards.

import { h, render } from "../lib/dom.js";

const SAY_MS = 4500;

export class Prompt {
  element = h("p", { class: "prompt", role: "status" });
  #standing = "";
  #pinned = "";
  #passing = "";
  #insisting = false;
  #timer = 0;

  /** Say what holds until further notice. @param {string} text */
  stand(text) {
    if (text && text !== this.#standing && !this.#insisting) this.#passing = "";
    this.#standing = text;
    this.#draw();
  }

  /** As `stand`, for what mustn't be missed: it goes in front of that. @param {string} text */
  pin(text) {
    if (text && text !== this.#pinned) this.#passing = "";
    this.#pinned = text;
    this.#draw();
  }

  /** Say something for a few seconds. @param {string} text */
  say(text) {
    this.#passing = text;
    this.#insisting = false;
    clearTimeout(this.#timer);
    if (text) this.#timer = setTimeout(() => this.say(""), SAY_MS);
    this.#draw();
  }

  /** As `say`, but the next move's words don't cut it short. @param {string} text */
  insist(text) {
    this.say(text);
    this.#insisting = true;
  }

  #draw() {
    const urgent = this.#passing || this.#pinned;
    const text = urgent || this.#standing;
    render(this.element, text && h("span", urgent ? "passing" : "", text));
  }
}

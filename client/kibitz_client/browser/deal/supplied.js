// Supplying a deal in a form: pasted cards, or a deal's number. The server reads both.

import { h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { variantOf } from "../net/api.js";
import { Refusal } from "../net/refusal.js";
import { errorText } from "../ui/controls.js";

/** Far more than any deal needs, and too little to overfill a frame. */
const MOST_CHARACTERS = 2000;

export class DealField {
  #input = h("textarea", {
    rows: 4,
    maxlength: MOST_CHARACTERS,
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: t("The deck in order, a pile a line, or a layout from PySol or a solver"),
  });
  #summary = h("summary");
  #label = h("span", "unseen");
  #problem = h("p", { class: "problem", role: "alert" });
  element = h(
    "details",
    "supply",
    this.#summary,
    h("label", "", this.#label, this.#input),
    h("small", "muted", t("A supplied deal is practice, and counts in no statistics.")),
    this.#problem,
  );

  /** @param {string} variant */
  constructor(variant) {
    this.#input.oninput = () => render(this.#problem);
    this.offer(variant);
  }

  /** @param {string} variant */
  offer(variant) {
    const { numbered } = variantOf(variant);
    render(this.#summary, numbered ? t("Paste a deal, or give its number") : t("Paste a deal"));
    render(this.#label, numbered ? t("Deal or number") : tContext("an order of the cards", "Deal"));
    render(this.#problem);
  }

  /**
   * Run a request with the fields for what is supplied. If the server refuses the deal, this
   * gives nothing, and the field keeps its text and says why.
   * @template T
   * @param {(supplied?: {deal: string} | {number: number}) => Promise<T>} request
   */
  async submit(request) {
    const text = this.element.open ? this.#input.value.trim() : "";
    if (!text) return request();
    const digits = /^#?(-?\d+)$/.exec(text)?.[1];
    try {
      return await request(digits ? { number: Number(digits) } : { deal: text });
    } catch (error) {
      // A fault in any other field of the form is shown elsewhere.
      if (!(error instanceof Refusal && ["deal", "number"].includes(error.field ?? "")))
        throw error;
      render(this.#problem, errorText(error));
      this.#input.focus();
      this.#problem.scrollIntoView({ block: "center" });
    }
  }
}

// A form of one field, which says under it why it was refused.

import { h, render } from "../lib/dom.js";
import { action, errorText } from "../ui/controls.js";

/**
 * `refused` is for a failure that comes after `submit` has returned, and `note` for an answer that
 * is no fault.
 * @param {HTMLInputElement} field
 * @param {string} verb
 * @param {(text: string) => Promise<unknown>} submit
 * @param {string} [kind] the button's
 */
export function oneFieldForm(field, verb, submit, kind = "") {
  const answer = h("p", { role: "alert" });
  /** @param {string} text @param {string} look */
  function say(text, look) {
    answer.className = look;
    render(answer, text);
    field.focus();
    answer.scrollIntoView({ block: "nearest" });
  }
  const note = (/** @type {string} */ text) => say(text, "answer");
  const refused = (/** @type {unknown} */ error) => say(errorText(error), "problem");
  function send() {
    render(answer);
    return submit(field.value.trim()).catch(refused);
  }
  field.oninput = () => render(answer);
  const row = h("div", "field-row", field, h("button", `button ${kind}`, verb));
  return { element: h("form", { onsubmit: action(send) }, row, answer), refused, note };
}

// A form of one field, which says under it why it was refused.

import { h, render } from "../lib/dom.js";
import { action, errorText } from "../ui/controls.js";

/**
 * @param {HTMLInputElement} field
 * @param {string} verb
 * @param {(text: string, refused: (error: unknown) => void) => Promise<unknown>} submit `refused` is for a failure that comes after it has returned
 */
export function oneFieldForm(field, verb, submit) {
  const problem = h("p", { class: "problem", role: "alert" });
  /** @param {unknown} error */
  function refused(error) {
    render(problem, errorText(error));
    field.focus();
  }
  function send() {
    render(problem);
    return submit(field.value.trim(), refused).catch(refused);
  }
  field.oninput = () => render(problem);
  const row = h("div", "field-row", field, h("button", "button", verb));
  return { element: h("form", { onsubmit: action(send) }, row, problem), refused };
}

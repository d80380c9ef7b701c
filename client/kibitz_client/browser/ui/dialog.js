// Modal dialogs. Each closes when the page under it is left.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { within } from "../lib/signals.js";
import { button } from "./controls.js";
import { headingRow } from "./parts.js";
import { pageSignal } from "./router.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @param {string} title
 * @param {(close: () => void, signal: AbortSignal) => Child[]} content
 */
export function dialog(title, content) {
  const lifetime = within(pageSignal());
  const close = () => lifetime.abort();
  const element = h(
    "dialog",
    { "aria-label": title, onclose: close },
    h(
      "div",
      "sheet",
      headingRow(title, button(t("Close"), close, { icon: "close", kind: "bare quiet" })),
      content(close, lifetime.signal),
      h("div", { class: "toast", role: "status" }),
    ),
  );
  // The second half of a double click on what opened it may land on the backdrop.
  element.onmousedown = ({ target, detail }) => {
    if (target === element && detail < 2) close();
  };
  lifetime.signal.addEventListener("abort", () => {
    element.close();
    element.remove();
  });
  document.body.append(element);
  element.showModal();
}

/** @param {string} question @param {string} consequence @param {string} verb @param {(signal: AbortSignal) => Promise<unknown>} run */
export function confirm(question, consequence, verb, run) {
  dialog(question, (close, signal) => [
    h("p", "", consequence),
    h(
      "div",
      "buttons end",
      button(t("Not now"), close),
      button(verb, () => run(signal).then(close), { kind: "danger" }),
    ),
  ]);
}

/** A form's main button, which stays in view at the foot of its dialog. @param {string} label @param {() => unknown} run */
export function submitButton(label, run) {
  return h("div", "foot", button(label, run, { kind: "primary large" }));
}

// Buttons and form fields.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { toast } from "../lib/toasts.js";
import { Refusal } from "../net/refusal.js";
import { icon } from "./icons.js";
import { isImportFailure } from "./router.js";

/** @import { IconName } from "./icons.js" */

const PATIENCE_MS = 1500;
/** The words on the control last pressed. @type {string | null} */
let pressed = null;

/** A failure as a sentence for the player. An unexpected one is also logged. @param {unknown} error */
export function errorText(error) {
  if (isImportFailure(error))
    return t("Part of this site couldn't be fetched. Reload the page to try again.");
  if (error instanceof Error && (error instanceof Refusal || error.name === "Error"))
    return error.message;
  reportError(error);
  return t("Something went wrong. Reload the page to try again.");
}

/** A handler that runs once at a time, shows that it is busy and reports a failure. @param {() => unknown} run */
export function action(run) {
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    const control = /** @type {HTMLElement} */ (event.currentTarget);
    // The second half of a double click mustn't press whatever the first put under the pointer.
    const stray =
      event instanceof MouseEvent && event.detail > 1 && control.textContent !== pressed;
    if (stray || control.hasAttribute("aria-busy")) return;
    pressed = control.textContent;
    control.setAttribute("aria-busy", "true");
    const slow = setTimeout(
      () => control.isConnected && toast(t("Waiting for the server…")),
      PATIENCE_MS,
    );
    try {
      await run();
    } catch (error) {
      toast(errorText(error));
    }
    clearTimeout(slow);
    control.removeAttribute("aria-busy");
  };
}

/**
 * @param {string} label
 * @param {(() => unknown) | string} does what to run, or where to go
 * @param {{kind?: string, icon?: IconName, disabled?: boolean, idle?: boolean, name?: string, download?: string, note?: string, key?: string}} [options] `idle` looks disabled but keeps the focus, `name` is for a label that needs its surroundings, `note` is a second line, and `key` is shown
 */
export function button(label, does, options = {}) {
  const { kind = "", icon: picture, disabled, idle, name, download, note, key } = options;
  const unspoken = { "aria-hidden": "true" };
  const content = [
    picture && icon(picture),
    h("span", "", label, note && h("small", { class: "note", ...unspoken }, note)),
    key && h("kbd", unspoken, key.slice(0, 3)),
  ];
  const shared = {
    class: `button ${kind}`,
    "aria-label": name,
    "aria-disabled": idle && "true",
    "aria-description": note,
    "aria-keyshortcuts": key,
  };
  if (typeof does === "string") return h("a", { ...shared, href: does, download }, content);
  return h("button", { ...shared, type: "button", disabled, onclick: action(does) }, content);
}

/**
 * One of a few options, side by side.
 * @param {string} label
 * @param {Record<string, string>} options captions by value
 * @param {string} chosen
 * @param {(value: string) => void} changed
 */
export function choice(label, options, chosen, changed) {
  const name = `choice-${Math.random()}`;
  return h(
    "fieldset",
    "choice",
    h("legend", "", label),
    h(
      "div",
      "",
      Object.entries(options).map(([value, caption]) =>
        h(
          "label",
          "",
          h("input", {
            type: "radio",
            name,
            value,
            checked: value === chosen,
            onchange: () => changed(value),
          }),
          h("span", "", caption),
        ),
      ),
    ),
  );
}

/** @param {string} label @param {string} note @param {boolean} checked @param {(checked: boolean) => void} changed */
export function toggle(label, note, checked, changed) {
  const box = h("input", { type: "checkbox", checked });
  box.onchange = () => changed(box.checked);
  return h("label", "toggle", h("span", "", label, note && h("small", "", note)), box);
}

/** Enter presses the main button of its dialog or section. @param {string} label @param {HTMLInputElement} input */
export function textField(label, input) {
  input.onkeydown = ({ key, isComposing }) => {
    // Not for reading.
    const main = input.closest("dialog, section")?.querySelector(".button.primary");
    if (key === "Enter" && !isComposing && main instanceof HTMLElement) main.click();
  };
  return h("label", "text-field", label, h("span", "field-row", input));
}

/** A text with a button that copies it. @param {string} label @param {string} text */
export function copyField(label, text) {
  const field = h("input", { readonly: true, value: text, "aria-label": label });
  field.onfocus = () => field.select();
  return h(
    "div",
    "field-row",
    field,
    button(t("Copy"), async () => {
      field.select();
      // Over plain http there is no clipboard object, and only the old command works.
      const copied =
        (await navigator.clipboard?.writeText(text).then(
          () => true,
          () => false,
        )) || document.execCommand("copy");
      toast(copied ? t("Copied.") : t("Select the text and copy it."));
    }),
  );
}

/** A button that turns to another page of a list. @param {string} label @param {"back" | "forward"} way @param {() => unknown} turn @param {boolean} [disabled] */
export function pageButton(label, way, turn, disabled) {
  return button(label, turn, { icon: way, kind: "small", disabled });
}

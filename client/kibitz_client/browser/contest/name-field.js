// Asking a newcomer's name as they join or host a contest.

import { h, render } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { hasChosenName, me, rename } from "../net/session.js";
import { errorText, textField } from "../ui/controls.js";
import { dialog, submitButton } from "../ui/dialog.js";

/** The server makes up names from the same words, for those who just press Play. */
export const WORDS = [
  // Not for reading.
  "Bold Brisk Calm Canny Deft Eager Keen Lucky Merry Nimble Patient Plucky Quiet Sly Steady",
  // Not for reading.
  "Avocet Crane Curlew Dunlin Finch Heron Ibis Kestrel Lapwing Lark Magpie Plover Robin Wren",
].map((words) => words.split(" "));
const MADE_UP = new RegExp(`^${WORDS.map((words) => `(${words.join("|")})`).join(" ")}$`);

function madeUpName() {
  return WORDS.map((words) => words[Math.floor(Math.random() * words.length)]).join(" ");
}

function isUnnamed() {
  return !me.value || (MADE_UP.test(me.value.name) && !hasChosenName());
}

/** It is shown only to somebody who has never chosen or accepted a name. */
export class NameField {
  #input = h("input", { value: me.value?.name ?? madeUpName(), autocomplete: "nickname" });
  #problem = h("p", { class: "problem", role: "alert" });
  element = h("div", "naming", textField(t("Your name"), this.#input), this.#problem);

  constructor() {
    this.#input.onfocus = () =>
      this.#input.value === this.#input.defaultValue && this.#input.select();
    this.offer(true);
  }

  /** @param {boolean} wanted whether there is anything to join */
  offer(wanted) {
    this.element.hidden = !wanted || !isUnnamed();
  }

  /** Gives whether to go on. If not, the field says why. @param {AbortSignal} signal */
  async save(signal) {
    if (!isUnnamed()) return true;
    try {
      await rename(this.#input.value.trim(), signal);
      return true;
    } catch (error) {
      render(this.#problem, errorText(error));
      this.#input.focus();
      return false;
    }
  }
}

/**
 * Join from a page that has no such field: at once, or after a dialog has asked a newcomer's name.
 * @param {string} title of the dialog
 * @param {string} label of its button
 * @param {(signal: AbortSignal) => Promise<void>} join
 * @param {AbortSignal} signal
 */
export function withName(title, label, join, signal) {
  if (!isUnnamed()) return join(signal);
  const name = new NameField();
  dialog(title, (_, open) => [
    name.element,
    submitButton(label, async () => (await name.save(open)) && join(open)),
  ]);
}

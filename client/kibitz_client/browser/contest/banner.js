// What the top of every contest's page has: some words, a field for a newcomer's name, and buttons.

import { openGame } from "../deal/start.js";
import { h } from "../lib/dom.js";
import { tContext } from "../lib/language.js";
import { button } from "../ui/controls.js";
import { NameField } from "./name-field.js";

/** @import { AnyContests } from "../net/contests.js" */

const LONG_TITLE = 30;

/** @param {string} words */
export function bannerTitle(words) {
  return h("h1", words.length > LONG_TITLE ? "long" : "", h("bdi", "", words));
}

/** It takes the place of Join, or the second half of a double tap would land on the next button. */
export function joinedButton() {
  return button(tContext("you have joined", "Joined"), () => {}, {
    kind: "ghostly large",
    icon: "check",
    idle: true,
  });
}

export class Banner {
  words = h("div", "stack whole-names");
  name = new NameField();
  buttons = h("div", "buttons");
  element = h("div", "stack", this.words, this.name.element, this.buttons);

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }
}

/** Join under the name in the field, and go to the game if that deals one. @param {AnyContests} contests @param {string} id @param {NameField} name @param {AbortSignal} signal */
export async function join(contests, id, name, signal) {
  const game = (await name.save(signal)) && (await contests.change("join", id, signal));
  if (game) openGame(game, "replace");
}

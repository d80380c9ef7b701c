// The table's dialogs: the rules, and the link to share.

import { h } from "../lib/dom.js";
import { button, copyField } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { appearance } from "../ui/parts.js";
import { keysOf } from "./keyboard.js";

/** @param {Variant} variant @param {boolean} [hints] whether there are any */
export function rulesDialog(variant, hints = true) {
  const { name, rules } = variant;
  dialog(`How to play ${name}`, () => [
    h(
      "div",
      "rules",
      rules.split("\n\n").map((paragraph) => {
        const [, term, rest] = /^(\w+:)?(.*)$/s.exec(paragraph) ?? [];
        return h("p", "", term && h("strong", "", term), rest);
      }),
    ),
    h(
      "p",
      "muted",
      "Drag a card, or tap it to make the obvious move. Where there is a choice, tap one of the marked places.",
    ),
    ...appearance(),
    h("h3", "", "Keys"),
    h(
      "dl",
      "keys",
      keysOf(variant)
        .filter(([key]) => hints || key !== "H")
        .flatMap(([key, does]) => [h("dt", "", h("kbd", "", key)), h("dd", "", does)]),
    ),
  ]);
}

/** @param {Game} game */
function shareDialog({ id, audience, race, outcome }) {
  const url = `${location.origin}/game/${id}`;
  let note = outcome
    ? "Anyone with this link can replay the game."
    : "Anyone with this link can watch, live.";
  if (race) note += " In a sealed race, they see only progress until it is over.";
  if (audience === "nobody") note = "This game is private: the link works for you alone.";
  dialog("Share this game", () => [h("p", "", note), copyField("Link to this game", url)]);
}

/** The tools that every table has. @param {Variant} variant @param {Game} game @param {boolean} [hints] */
export function commonTools(variant, game, hints) {
  return [
    button("Rules", () => rulesDialog(variant, hints), { icon: "help", kind: "tool" }),
    button("Share", () => shareDialog(game), { icon: "share", kind: "tool" }),
  ];
}

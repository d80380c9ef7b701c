// The table's dialogs: the rules, the keys, and the link to share.

import { h } from "../lib/dom.js";
import { button, copyField } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { styled } from "../ui/router.js";
import { keysOf } from "./keyboard.js";

/** @import { Stage } from "./stage.js" */

/** @param {string[][]} keys each with what it does */
export function keyList(keys) {
  const rows = keys.flatMap(([key, does]) => [h("dt", "", h("kbd", "", key)), h("dd", "", does)]);
  return h("dl", "keys", rows);
}

/** @param {string[][]} keys */
export function keysDialog(keys) {
  dialog("Keys", () => [keyList(keys)]);
}

/** @param {Variant} variant @param {boolean} [hints] whether there are any @param {string[][]} [keys] */
export async function rulesDialog(variant, hints = true, keys = keysOf(variant, hints)) {
  (await styled("lesson", import("./rules.js"))).showRules(variant, keys);
}

/** @param {Stage} stage */
function shareDialog({ game: { id, audience, race, outcome }, mode }) {
  const url = `${location.origin}/game/${id}${mode === "review" ? "?review" : ""}`;
  let note =
    outcome || mode === "replay" || mode === "review"
      ? "Anyone with this link can replay the game."
      : "Anyone with this link can watch, live.";
  if (race) note += " In a sealed race, they see only progress until it is over.";
  if (audience === "nobody") note = "This game is private: the link works for you alone.";
  dialog("Share this game", () => [h("p", "", note), copyField("Link to this game", url)]);
}

/** The tools that every table has. @param {Stage} stage @param {string[][]} keys */
export function commonTools(stage, keys) {
  return [
    button("Rules", () => rulesDialog(stage.variant, true, keys), { icon: "help", kind: "tool" }),
    stage.mode !== "solution" &&
      button("Share", () => (stage.share ?? shareDialog)(stage), { icon: "share", kind: "tool" }),
  ];
}

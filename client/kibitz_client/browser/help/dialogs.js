// The dialogs that list the keys and give the rules. The rules are fetched when they are wanted.

import { h } from "../lib/dom.js";
import { dialog } from "../ui/dialog.js";
import { styled } from "../ui/router.js";
import { keysOf } from "./keys.js";

/** @param {string[][]} keys each with what it does */
function keyList(keys) {
  const rows = keys.flatMap(([key, does]) => [h("dt", "", h("kbd", "", key)), h("dd", "", does)]);
  return h("dl", "keys", rows);
}

/** @param {string[][]} keys */
export function keysDialog(keys) {
  dialog("Keys", () => [keyList(keys)]);
}

/** @param {Variant} variant @param {boolean} [hints] whether there are any @param {string[][]} [keys] */
export async function rulesDialog(variant, hints = true, keys = keysOf(variant, hints)) {
  (await styled("lesson", import("./rules.js"))).showRules(variant, keyList(keys));
}

// The dialog that gives the rules and lists the keys. It is fetched when it is wanted.

import { styled } from "../ui/router.js";

/** @import { Watcher } from "./keys.js" */

/** @param {Variant} variant @param {boolean} [hints] whether there are any @param {Watcher} [watcher] if the keys are a spectator's */
export async function rulesDialog(variant, hints = true, watcher) {
  (await styled("lesson", import("./rules.js"))).showRules(variant, hints, watcher);
}

// Sending a moderator's request, and the bar that then says what was done and offers to undo it.

import { h } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { Topic, within } from "../lib/signals.js";
import { ask } from "../net/link.js";
import { button } from "../ui/controls.js";
import { pageSignal } from "../ui/router.js";
import { actionWords, mayUndo } from "./parts.js";

const NOTHING_DONE = t(
  "Nothing changed: that had been done already, perhaps by another moderator.",
);

/** A request has been answered, so what a page shows may be out of date. @type {Topic<void>} */
export const acted = new Topic();
/** @type {AbortController | undefined} */
let showing;

/** The latest is undone first. @param {Action[]} actions @param {AbortSignal} signal */
export async function undo(actions, signal) {
  /** @type {Action[]} */
  const logged = [];
  for (const { id } of [...actions].reverse())
    logged.push(...(await ask("mod.undo", { action: id }, signal)).actions);
  return { actions: logged };
}

/** The bar stays until it is closed or replaced, or the page is left. @param {Moderated} done */
export function showDone({ actions }) {
  showing?.abort();
  const lifetime = within(pageSignal());
  showing = lifetime;
  const open = actions.filter(mayUndo);
  const lines = actions.map((action) => h("p", "", actionWords(action)));
  const words = h("div", { tabindex: -1 }, lines.length ? lines : NOTHING_DONE);
  const bar = h(
    "section",
    { class: "undo-bar", "aria-label": t("What was done") },
    words,
    open.length > 0 &&
      button(
        tContext("a moderator's action", "Undo"),
        () => undo(open, lifetime.signal).then(showDone),
        { kind: "primary" },
      ),
    button(t("Close"), () => lifetime.abort(), {
      icon: "close",
      kind: "bare quiet",
    }),
  );
  lifetime.signal.addEventListener("abort", () => bar.remove());
  document.body.append(bar);
  // The button that was pressed may be about to leave the page.
  words.focus();
  acted.emit();
}

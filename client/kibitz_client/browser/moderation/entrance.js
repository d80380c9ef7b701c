// A moderator's way to /mod.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { moderator } from "../net/session.js";
import { button } from "../ui/controls.js";
import { panel } from "../ui/parts.js";

/** Nobody else gets it. */
export function moderatorPanel() {
  const way = button(t("Reports and the log"), "/mod", { icon: "warning" });
  return moderator.value && panel(t("Moderation"), h("div", "buttons", way));
}

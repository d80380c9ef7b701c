// The dialog with a line about a daily's result.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { linkTo, siteName } from "../lib/site.js";
import { variantOf } from "../net/api.js";
import { isOver } from "../race/words.js";
import { button, copyField } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { lineToShare } from "./words.js";

/** @param {RaceView} view @param {import("./details.js").DailyDetails} details */
export function shareDialog(view, { par, profile }) {
  const { race } = view;
  // The profile has only the present streak, which says nothing about an earlier day.
  const streak = isOver(race) ? 0 : (profile?.streak ?? 0);
  const variant = variantOf(race.variant);
  const text = lineToShare(view, { variant, par, streak, site: siteName, linkTo });
  dialog(t("Share this daily"), () => [
    h("p", "inset share-line", text),
    h("p", "muted", t("It gives no card away. Its link leads to this day's race and your result.")),
    copyField(t("Line to share"), text),
    "share" in navigator &&
      button(t("Send…"), () => navigator.share({ text }).catch(() => {}), { kind: "primary" }),
  ]);
}

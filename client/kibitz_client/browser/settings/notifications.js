// The field for system notifications. The browser is asked for permission only when it is turned on.

import { t } from "../lib/language.js";
import { askPermission, notify, notifying, obstacle } from "../lib/notifications.js";
import { choose } from "../lib/storage.js";
import { toggle } from "../ui/controls.js";

const NOTES = {
  usual: t("When a race starts while this site is open in the background"),
  insecure: t("Browsers allow these only on a site that uses https."),
  unsupported: t("This browser doesn't let a page show them."),
  denied: t("Your browser blocks them for this site. Allow them in its settings, and try again."),
  unanswered: t("Your browser hasn't given its permission. Try again, and allow them."),
};

export function notificationsField() {
  const field = toggle(t("Notifications"), NOTES.usual, notifying(), change);
  const box = /** @type {HTMLInputElement} */ (field.querySelector("input"));
  const note = /** @type {HTMLElement} */ (field.querySelector("small"));
  note.setAttribute("aria-live", "polite");

  /** @param {boolean} failed whether an attempt to turn them on has just failed */
  function draw(failed) {
    const why = obstacle();
    note.textContent = NOTES[why ?? (failed ? "unanswered" : "usual")];
    box.checked = notifying();
    box.disabled = why === "insecure" || why === "unsupported";
  }

  /** @param {boolean} wanted */
  async function change(wanted) {
    // The sample shows the player whether their system lets it through, which a page can't tell.
    const sample = { body: t("You will get one like this when a race starts.") };
    const on =
      wanted && (await askPermission()) && Boolean(notify(t("Notifications are on"), sample));
    choose({ notify: on });
    draw(wanted && !on);
  }

  draw(false);
  return field;
}

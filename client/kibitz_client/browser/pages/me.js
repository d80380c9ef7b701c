// /me: your name, your devices and recovery key, who may watch, how the table looks and behaves,
// and your data.

import { devicesPanel } from "../account/devices.js";
import { earlierPanel } from "../account/earlier.js";
import { oneFieldForm } from "../account/form.js";
import { keyPanel } from "../account/key.js";
import { ownDataPanel } from "../account/own-data.js";
import { h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { toast } from "../lib/toasts.js";
import { moderatorPanel } from "../moderation/entrance.js";
import { deleted, me, rename, tokenRefusal } from "../net/session.js";
import { audienceField, prefer } from "../settings/audience.js";
import { appearance, tableSettings } from "../settings/display.js";
import { languageField } from "../settings/language.js";
import { button, errorText } from "../ui/controls.js";
import { panel } from "../ui/parts.js";
import { setTitle } from "../ui/router.js";

/** It stays until this browser has a player again. @param {AbortSignal} signal */
function farewell(signal) {
  const element = panel(
    t("Your player has been deleted"),
    h(
      "p",
      "muted",
      t(
        "This browser has forgotten them too. You can still watch, and your next game will make a new player.",
      ),
    ),
  );
  deleted.follow((gone) => {
    element.hidden = !gone;
    if (gone) scrollTo(0, 0);
  }, signal);
  return element;
}

/** @param {import("../ui/router.js").Visit} visit */
export function mePage({ root, signal }) {
  const name = h("input", {
    "aria-label": t("Your name"),
    required: true,
    autocomplete: "nickname",
    maxlength: 300,
  });
  // The field follows a change made elsewhere, unless something else has been typed in it.
  let saved = "";
  me.follow((player) => {
    if (name.value.trim() === saved) name.value = player?.name ?? "";
    saved = player?.name ?? "";
  }, signal);
  const naming = oneFieldForm(name, t("Save"), (text) =>
    rename(text, signal).then(() => toast(t("Your name is saved."))),
  );
  const [heading, devices, data] = [
    h("div", "spread wrap"),
    devicesPanel(signal),
    ownDataPanel(signal),
  ];
  const named = panel(
    t("Name"),
    h("p", "muted", t("Shown to spectators and on leaderboards.")),
    naming.element,
  );
  const ways = [devices, keyPanel(signal), earlierPanel(signal)];
  // The choice is saved even if the page is left, since the person will assume that it was.
  const save = (/** @type {string} */ chosen) => {
    toast(t("Saving…"));
    prefer(chosen, new AbortController().signal)
      .then(() => t("Your choice is saved."), errorText)
      .then(toast);
  };
  setTitle(t("You"));
  root.replaceChildren(
    h(
      "div",
      "page narrow account",
      heading,
      farewell(signal),
      moderatorPanel(),
      tokenRefusal.value ? [...ways, named] : [named, ...ways],
      panel(
        t("New games"),
        h("p", "muted", t("This choice follows you to all your devices.")),
        audienceField(save, signal),
      ),
      panel(tContext("the card table's settings", "Table"), tableSettings()),
      panel(t("Appearance"), appearance(), languageField()),
      data,
    ),
  );
  me.follow((player) => {
    render(
      heading,
      h("h1", "", t("You")),
      player && button(t("Statistics and games"), `/player/${player.id}`, { icon: "trophy" }),
    );
  }, signal);
  if (location.hash === "#devices" && !tokenRefusal.value) devices.scrollIntoView();
  if (location.hash === "#data" && !deleted.value) data.scrollIntoView();
}

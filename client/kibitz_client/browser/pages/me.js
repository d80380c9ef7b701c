// /me: your name, your devices and recovery key, who may watch, how the table looks and behaves,
// and your data.

import { devicesPanel } from "../account/devices.js";
import { earlierPanel } from "../account/earlier.js";
import { oneFieldForm } from "../account/form.js";
import { keyPanel } from "../account/key.js";
import { ownDataPanel } from "../account/own-data.js";
import { h, render } from "../lib/dom.js";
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
    "Your player has been deleted",
    h(
      "p",
      "muted",
      "This browser has forgotten them too. You can still watch, and your next game will make a new player.",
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
    "aria-label": "Your name",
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
  const naming = oneFieldForm(name, "Save", (text) =>
    rename(text, signal).then(() => toast("Your name is saved.")),
  );
  const [heading, devices, data] = [h("div", "spread"), devicesPanel(signal), ownDataPanel(signal)];
  const named = panel(
    "Name",
    h("p", "muted", "Shown to spectators and on leaderboards."),
    naming.element,
  );
  const ways = [devices, keyPanel(signal), earlierPanel(signal)];
  // The choice is saved even if the page is left, since the person will assume that it was.
  const save = (/** @type {string} */ chosen) => {
    toast("Saving…");
    prefer(chosen, new AbortController().signal)
      .then(() => "Your choice is saved.", errorText)
      .then(toast);
  };
  setTitle("You");
  root.replaceChildren(
    h(
      "div",
      "page narrow account",
      heading,
      farewell(signal),
      moderatorPanel(),
      tokenRefusal.value ? [...ways, named] : [named, ...ways],
      panel(
        "New games",
        h("p", "muted", "This choice follows you to all your devices."),
        audienceField(save, signal),
      ),
      panel("Table", tableSettings()),
      panel("Appearance", appearance(), languageField()),
      data,
    ),
  );
  me.follow((player) => {
    render(
      heading,
      h("h1", "", "You"),
      player && button("Statistics and games", `/player/${player.id}`, { icon: "trophy" }),
    );
  }, signal);
  if (location.hash === "#devices" && !tokenRefusal.value) devices.scrollIntoView();
  if (location.hash === "#data" && !deleted.value) data.scrollIntoView();
}

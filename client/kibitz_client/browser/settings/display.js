// The fields for how the table behaves and how the site looks, for their own dialog and for /me.

import { t, tContext } from "../lib/language.js";
import { choose, settings } from "../lib/storage.js";
import { choice, toggle } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { languageField } from "./language.js";
import { notificationsField } from "./notifications.js";

/** @param {"safeHome" | "tapPicksUp" | "singleKeys" | "stockRight" | "sound" | "fourColour"} name @param {string} label */
function settingToggle(name, label, note = "") {
  return toggle(label, note, settings.value[name], (on) => choose({ [name]: on }));
}

export function tableSettings() {
  return [
    settingToggle(
      "safeHome",
      t("Send safe cards home"),
      t("By themselves, once no other card needs them"),
    ),
    settingToggle(
      "tapPicksUp",
      t("Move with two taps"),
      t("Tap a card and then its place, with no dragging"),
    ),
    settingToggle("stockRight", t("Stock on the right")),
    settingToggle("singleKeys", t("Single-key shortcuts"), t("Such as U for undo")),
    settingToggle("sound", t("Sound")),
    notificationsField(),
  ];
}

export function settingsDialog() {
  dialog(t("Settings"), () => [...tableSettings(), ...appearance(), languageField()]);
}

export function appearance() {
  const themes = { auto: t("Automatic"), light: t("Light"), dark: t("Dark") };
  const decks = {
    auto: t("Automatic"),
    standard: tContext("size of a card's rank and suit", "Standard"),
    large: tContext("size of a card's rank and suit", "Large"),
  };
  return [
    choice(t("Theme"), themes, settings.value.theme, (theme) => choose({ theme })),
    choice(t("Ranks and suits"), decks, settings.value.deck, (deck) => choose({ deck })),
    settingToggle("fourColour", t("Four-colour deck"), t("Orange diamonds and blue clubs")),
  ];
}

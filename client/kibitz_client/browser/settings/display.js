// The fields for how the table behaves and how the site looks, for their own dialog and for /me.

import { choose, settings } from "../lib/storage.js";
import { choice, toggle } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { notificationsField } from "./notifications.js";

/** @param {"safeHome" | "stockRight" | "sound" | "fourColour"} name @param {string} label */
function settingToggle(name, label, note = "") {
  return toggle(label, note, settings.value[name], (on) => choose({ [name]: on }));
}

export function tableSettings() {
  return [
    settingToggle(
      "safeHome",
      "Send safe cards home",
      "By themselves, once no other card needs them",
    ),
    settingToggle("stockRight", "Stock on the right"),
    settingToggle("sound", "Sound"),
    notificationsField(),
  ];
}

export function settingsDialog() {
  dialog("Settings", () => [...tableSettings(), ...appearance()]);
}

export function appearance() {
  const themes = { auto: "Automatic", light: "Light", dark: "Dark" };
  return [
    choice("Theme", themes, settings.value.theme, (theme) => choose({ theme })),
    settingToggle("fourColour", "Four-colour deck", "Orange diamonds and blue clubs"),
  ];
}

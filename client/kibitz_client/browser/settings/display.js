// The fields for how the table behaves and how the site looks, for their own dialog and for /me.

import { choose, settings } from "../lib/storage.js";
import { choice, toggle } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";

export function tableSettings() {
  const { safeHome, stockRight, sound } = settings.value;
  return [
    toggle("Send safe cards home", "By themselves, once no other card needs them", safeHome, (on) =>
      choose({ safeHome: on }),
    ),
    toggle("Stock on the right", "", stockRight, (on) => choose({ stockRight: on })),
    toggle("Sound", "", sound, (on) => choose({ sound: on })),
  ];
}

export function settingsDialog() {
  dialog("Settings", () => [...tableSettings(), ...appearance()]);
}

export function appearance() {
  const { theme, fourColour } = settings.value;
  return [
    choice("Theme", { auto: "Automatic", light: "Light", dark: "Dark" }, theme, (value) =>
      choose({ theme: value }),
    ),
    toggle("Four-colour deck", "Orange diamonds and blue clubs", fourColour, (value) =>
      choose({ fourColour: value }),
    ),
  ];
}

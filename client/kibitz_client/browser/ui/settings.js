// How the table behaves, as a form for its own dialog and for /me.

import { choose, settings } from "../lib/storage.js";
import { toggle } from "./controls.js";
import { dialog } from "./dialog.js";
import { appearance } from "./parts.js";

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

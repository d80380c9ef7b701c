// A browser or a terminal labels its own device in English, which is how the server stores it.

import { t } from "../../lib/language.js";

const OWN_LABEL =
  /^(A browser|Terminal|Edge|Firefox|Chrome|Safari)(?: on (iPhone|iPad|Android|Mac|macOS|Windows|ChromeOS|Linux))?$/;

/** A label that the player wrote stays as it is. @param {string} label */
export function deviceWords(label) {
  const [, browser, system] = OWN_LABEL.exec(label) ?? [];
  // Not for reading.
  if (browser === "A browser")
    return system ? t("A browser on {system}", { system }) : t("A browser");
  if (!system) return label;
  // Not for reading.
  if (browser === "Terminal") return t("Terminal on {system}", { system });
  // Translators: The name of a device, such as "Chrome on Linux".
  return t("{browser} on {system}", { browser, system });
}

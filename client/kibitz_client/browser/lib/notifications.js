// The system's notifications. They are made by the page, so they need a tab to be open.

import { settings } from "./storage.js";

/** @typedef {"insecure" | "unsupported" | "denied"} Obstacle */

const ICON = new URL("../icons/192.png", import.meta.url).href;
/** Chrome on Android has the class, but its constructor throws. Only trying it tells. */
let constructorThrows = false;

/** What is known to prevent notifications here, if anything. @returns {Obstacle | null} */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!window.Notification || constructorThrows) return "unsupported";
  return Notification.permission === "denied" ? "denied" : null;
}

/** Whether the player has chosen them, and the browser still allows them. */
export function notifying() {
  return settings.value.notify && !obstacle() && Notification.permission === "granted";
}

/** Show one, in place of any earlier one with the same tag. Gives null if this browser can't. @param {string} title @param {NotificationOptions} [options] */
export function notify(title, options) {
  try {
    return new Notification(title, { icon: ICON, ...options });
  } catch {
    constructorThrows = true;
    return null;
  }
}

/** Ask the browser's permission, and give whether it is granted. Call this from a press. */
export async function askPermission() {
  // Without permission this shows nothing. It spares the question where the answer can't be used.
  if (Notification.permission === "default" && !notify("")) return false;
  return (await Notification.requestPermission()) === "granted";
}

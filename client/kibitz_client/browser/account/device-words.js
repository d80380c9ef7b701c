// What a device is called. Browsers of one kind have the same label, so each also has a mark.

import { t } from "../lib/language.js";

/** An id begins with the time, so it is the end that tells two apart. @param {Device} device */
export function markOf({ id }) {
  return `#${id.slice(-4)}`;
}

/** @param {Device} device */
export function labelOf({ label }) {
  return label ?? t("An unnamed device");
}

/** @param {Device} device */
export function deviceName(device) {
  return `${labelOf(device)} ${markOf(device)}`;
}

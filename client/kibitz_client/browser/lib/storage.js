// What this browser remembers. Where storage is blocked or full, it lasts until the tab closes.

import { Value } from "./signals.js";

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(`kibitz.${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string | null} value */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`kibitz.${key}`);
    else localStorage.setItem(`kibitz.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}

const DEFAULTS = {
  variant: "",
  /** The variant last chosen of each game. @type {Record<string, string>} */
  levels: {},
  winnable: false,
  undo: true,
  audience: "public",
  fourColour: false,
  theme: "auto",
};

/** @returns {typeof DEFAULTS} */
function saved() {
  try {
    return { ...DEFAULTS, ...JSON.parse(recall("settings") ?? "{}") };
  } catch {
    return DEFAULTS;
  }
}

export const settings = new Value(saved());

/** @param {Partial<typeof DEFAULTS>} changes */
export function choose(changes) {
  settings.set({ ...settings.value, ...changes });
  remember("settings", JSON.stringify(settings.value));
}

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
    unsaved.delete(key);
  } catch {
    if (value === null) unsaved.delete(key);
    else unsaved.set(key, value);
  }
}

/** The stored keys that begin with `prefix`. @param {string} prefix */
export function keysUnder(prefix) {
  const keys = [...unsaved.keys()];
  try {
    keys.push(...Object.keys(localStorage).flatMap((key) => /^kibitz\.(.*)/.exec(key)?.[1] ?? []));
  } catch {}
  return [...new Set(keys)].filter((key) => key.startsWith(prefix) && recall(key) !== null);
}

const DEFAULTS = {
  variant: "",
  /** The variant last chosen of each game. @type {Record<string, string>} */
  levels: {},
  /** Whether to ask for a winnable deal. It isn't called `winnable`, because the first release saved that as false for everyone. */
  proven: true,
  undo: true,
  /** Who may watch, if that was chosen here and the server has yet to be told. @type {string | undefined} */
  audience: undefined,
  fourColour: false,
  /** The size of the cards' indices: "auto", "standard" or "large". */
  deck: "auto",
  theme: "auto",
  safeHome: false,
  /** Whether a tap never makes the obvious move, so that every move can be made without a drag. */
  tapPicksUp: false,
  stockRight: false,
  singleKeys: true,
  sound: false,
  notify: false,
  reactions: true,
  /** The games whose guided opening has been seen. @type {string[]} */
  taught: [],
};

/** An object that was remembered as JSON; empty if there is none. @param {string} key */
export function recallObject(key) {
  try {
    return { ...JSON.parse(recall(key) ?? "{}") };
  } catch {
    return {};
  }
}

/** @returns {typeof DEFAULTS} */
export function savedSettings() {
  return { ...DEFAULTS, ...recallObject("settings") };
}

/** The settings, which are kept the same in every tab. */
export const settings = new Value(savedSettings());
addEventListener(
  "storage",
  ({ key }) => key === "kibitz.settings" && settings.set(savedSettings()),
);

/** Only the changes are written, over whatever another tab has saved. @param {Partial<typeof DEFAULTS>} changes */
export function choose(changes) {
  remember("settings", JSON.stringify({ ...recallObject("settings"), ...changes }));
  settings.set(savedSettings());
}

// The list of which key does what at the table.

import { plainMoveName } from "../game/notation.js";
import { h } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { settings } from "../lib/storage.js";
import { dialog } from "../ui/dialog.js";
import { moveKeys, PILE_KEYS, pileKeys } from "./shortcuts.js";

/** What a spectator's table has: its own keys, each with what it does, and whether moves can be called. @typedef {{keys: string[][], calling: boolean}} Watcher */

const UNDO = tContext("what a key does", "Undo");
const REDO = tContext("what a key does", "Redo");
const COMMANDS = [
  ["U", UNDO],
  [tContext("a key", "Ctrl+Z"), UNDO],
  ["Y", REDO],
  [tContext("a key", "Ctrl+Y"), REDO],
  ["H", t("Hint")],
  ["F", tContext("play out a game that is as good as won", "Finish")],
  ["N", t("New game")],
  ["S", t("Same deal again, at a dead end or a result")],
  ["?", t("Rules and keys")],
];
const READING = [
  ["A", t("Have a screen reader read the whole table")],
  ["P", t("Have a screen reader read this pile")],
  ["L", t("Have a screen reader list the legal moves")],
];
/** By the role of the piles. @type {Record<string, string>} */
const PILES = {
  tableau: t("Pick up from, or put down on, that tableau pile"),
  waste: t("Pick up from, or put down on, the waste"),
  cell: t("Pick up from, or put down on, that cell"),
};

/** @param {Layout} layout */
function pileRows(layout) {
  return Object.keys(PILE_KEYS).flatMap((role) => {
    const keys = pileKeys(layout).flatMap((one) => (one.role === role ? one.key : []));
    const shown = keys.join(" ").replace(/^1 .* ([3-9])/, "1–$1");
    return shown ? [[shown.toUpperCase(), PILES[role]]] : [];
  });
}

/** The keys that choose a move. @param {Variant} variant @param {string} obvious what Space does */
function boardKeys(variant, obvious) {
  return [
    ["← → ↑ ↓", t("Go to another pile")],
    [tContext("a key", "Enter"), t("Pick up, then put down")],
    [tContext("a key", "Space"), obvious],
    ...(settings.value.singleKeys ? pileRows(variant.layout) : []),
    ["-", t("Hold fewer cards")],
    [tContext("a key", "Backspace"), t("Hold fewer cards")],
    [tContext("a key", "Esc"), t("Put back")],
    ...moveKeys(variant).map(({ key, move }) => [key.toUpperCase(), plainMoveName(move)]),
  ];
}

/** Keys that do the same share a row. @param {string[][]} keys each with what it does */
function keyList(keys) {
  const { singleKeys } = settings.value;
  const working = keys.filter(([key]) => singleKeys || key.length > 1);
  const rows = [...new Set(working.map(([, does]) => does))].flatMap((does) => {
    const names = working.flatMap(([key, its]) => (its === does ? [h("kbd", "", key), " "] : []));
    return [h("dt", "", names), h("dd", "", does)];
  });
  return [
    rows.length > 0 && h("dl", "keys", rows),
    !singleKeys && h("p", "muted", t("Single-key shortcuts are switched off in the settings.")),
  ];
}

/** @param {Variant} variant @param {boolean} hints whether there are any */
export function playersKeys(variant, hints) {
  const commands = COMMANDS.filter(([key]) => hints || key !== "H");
  return keyList([...boardKeys(variant, t("Make the obvious move")), ...commands, ...READING]);
}

/** @param {Variant} variant @param {Watcher} watcher */
export function watchersKeys(variant, { keys, calling }) {
  return keyList([
    ...(calling ? boardKeys(variant, t("Call the obvious move")) : []),
    ...keys,
    ["?", t("List the keys")],
    ...READING.filter(([key]) => calling || key !== "P"),
  ]);
}

/** @param {Variant} variant @param {Watcher} watcher */
export function keysDialog(variant, watcher) {
  dialog(tContext("of a keyboard", "Keys"), () => watchersKeys(variant, watcher));
}

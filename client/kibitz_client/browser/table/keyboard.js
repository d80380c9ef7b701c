// Playing by keyboard. The board is one tab stop, and the arrows move between its piles.

import { keyName, moveKeys, pileKeys } from "../help/shortcuts.js";
import { t } from "../lib/language.js";
import { settings } from "../lib/storage.js";

/** @import { Board } from "../board/board.js" */
/** @import { Hand } from "./hand.js" */

/** @param {string} key @param {Element} target */
function isForControl(key, target) {
  const presses = [" ", "Enter"].includes(key) && target.matches("a, button");
  // Not for reading.
  return presses || target.matches("input, select, textarea");
}

/**
 * Run the command for a key, as `keyName` names it, unless the key belongs to a field, a dialog or the browser.
 * @param {(key: string, event: KeyboardEvent) => (() => unknown) | undefined} commandFor
 * @param {AbortSignal} signal
 * @param {typeof isForControl} [yields] whether the focused element is to have the key
 */
export function onKey(commandFor, signal, yields = isForControl) {
  addEventListener(
    "keydown",
    (event) => {
      const { target } = event;
      const key = keyName(event, settings.value.singleKeys);
      if (!key || document.querySelector("dialog[open]") || !(target instanceof Element)) return;
      if (yields(event.key, target)) return;
      const command = commandFor(key, event);
      if (!command) return;
      event.preventDefault();
      command();
    },
    { signal },
  );
}

/** The pile that an arrow leads to; left and right run on through the rows. @param {Layout} layout @param {string} id @param {string} key */
function neighbour(layout, id, key) {
  const places = [...layout.piles].sort((a, b) => a.row - b.row || a.column - b.column);
  const index = places.findIndex((place) => place.id === id);
  const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  if (key === "ArrowLeft" || key === "ArrowRight")
    return places[(index + step + places.length) % places.length].id;
  const { row, column } = places[index];
  const beyond = places.filter((place) => place.row === row + step);
  return (
    beyond.sort((a, b) => Math.abs(a.column - column) - Math.abs(b.column - column))[0]?.id ?? id
  );
}

/** @param {Board} board @param {Hand} hand @param {Variant} variant @param {AbortSignal} signal */
export function listenToKeys(board, hand, variant, signal) {
  const { piles, layout, element } = board;
  let cursor = layout.piles[0].id;

  /** @param {string} id */
  function point(id) {
    piles[cursor].tabIndex = -1;
    piles[id].tabIndex = 0;
    cursor = id;
  }

  /** @param {string} id */
  function go(id) {
    element.classList.add("keyed");
    piles[id].focus({ preventScroll: true });
  }

  for (const [id, pile] of Object.entries(piles)) {
    pile.setAttribute("role", "button");
    pile.tabIndex = id === cursor ? 0 : -1;
    pile.addEventListener("focus", () => point(id));
  }
  element.setAttribute("role", "application");
  settings.follow(({ singleKeys }) => {
    const label = singleKeys
      ? t(
          "Card table. Arrows choose a pile, Enter picks up and puts down, question mark lists the keys.",
        )
      : t("Card table. Arrows choose a pile, and Enter picks up and puts down.");
    element.setAttribute("aria-label", label);
  }, signal);
  element.addEventListener("keydown", () => element.classList.add("keyed"));
  for (const type of ["pointerdown", "click"])
    element.addEventListener(type, () => element.classList.remove("keyed"), { capture: true });

  const places = pileKeys(layout);
  const moves = moveKeys(variant);
  onKey((key) => {
    const here = document.activeElement === piles[cursor];
    if (key.startsWith("Arrow"))
      return () => go(here ? neighbour(board.geometry?.layout ?? layout, cursor, key) : cursor);
    if (key === "Escape") return () => hand.changeMind();
    if (here && key === "Enter") return () => hand.select(cursor);
    if (here && key === " ") return () => hand.tap(cursor);
    if (key === "-" || key === "Backspace") return () => hand.holdFewer();
    const plain = moves.find((one) => one.key === key);
    if (plain) return () => hand.play(plain.move);
    const named = places.find((one) => one.key === key);
    return (
      named &&
      (() => {
        go(named.id);
        hand.select(named.id);
      })
    );
  }, signal);
}

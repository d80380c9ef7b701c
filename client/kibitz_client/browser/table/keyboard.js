// Playing by keyboard. The board is one tab stop, and the arrows move between its piles.

/** @import { Board } from "../board/board.js" */
/** @import { Hand } from "./hand.js" */

export const KEYS = [
  ["← → ↑ ↓", "Go to another pile"],
  ["Enter", "Pick up, then put down"],
  ["Space", "Make the obvious move"],
  ["1 – 9", "Pick up from, or put down on, that tableau pile"],
  ["W", "Pick up from the waste or hand"],
  ["Esc", "Put back"],
  ["D", "Draw"],
  ["T", "Turn, in Lockout"],
  ["U", "Undo"],
  ["H", "Hint"],
  ["F", "Finish"],
  ["N", "New game"],
  ["?", "Rules and keys"],
];

/**
 * Run the command for a key, unless the key belongs to a field, a dialog or the browser.
 * @param {(key: string, event: KeyboardEvent) => (() => unknown) | undefined} commandFor
 * @param {AbortSignal} signal
 */
export function onKey(commandFor, signal) {
  addEventListener(
    "keydown",
    (event) => {
      const { target, key, ctrlKey, metaKey, altKey } = event;
      if (altKey || document.querySelector("dialog[open]") || !(target instanceof Element)) return;
      if (target.matches("input, select, textarea")) return;
      if ([" ", "Enter"].includes(key) && target.matches("a, button")) return;
      const name = key.length === 1 ? key.toLowerCase() : key;
      const command = commandFor(ctrlKey || metaKey ? `Control+${name}` : name, event);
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

/** @param {Board} board @param {Hand} hand @param {AbortSignal} signal */
export function listenToKeys(board, hand, signal) {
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
    pile.tabIndex = id === cursor ? 0 : -1;
    pile.addEventListener("focus", () => point(id));
  }
  element.setAttribute("role", "application");
  element.setAttribute(
    "aria-label",
    "Card table. Arrows choose a pile, Enter picks up and puts down, question mark lists the keys.",
  );
  element.addEventListener("pointerdown", () => element.classList.remove("keyed"));

  const tableau = layout.piles.filter(({ role }) => role === "tableau");
  onKey((key) => {
    const here = document.activeElement === piles[cursor];
    if (key.startsWith("Arrow"))
      return () => go(here ? neighbour(board.geometry?.layout ?? layout, cursor, key) : cursor);
    if (key === "Escape") return () => hand.changeMind();
    if (here && key === "Enter") return () => hand.select(cursor);
    if (here && key === " ") return () => hand.tap(cursor);
    const named =
      key === "w" ? layout.piles.find(({ role }) => role === "waste") : tableau[Number(key) - 1];
    return (
      named &&
      (() => {
        go(named.id);
        hand.select(named.id);
      })
    );
  }, signal);
}

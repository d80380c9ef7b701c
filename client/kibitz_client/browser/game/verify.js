// Checking a record against its reveal. It follows the face-down cards, and needs no rules.

import { t } from "../lib/language.js";
import { sha256 } from "../lib/sha256.js";
import { FACE_DOWN } from "./notation.js";

/** What is shown, and the cards that truly lie face down at the bottom of each pile. @typedef {{piles: Piles, hidden: Piles}} KnownCards */

const same = (/** @type {string[]} */ a, /** @type {string[]} */ b) => `${a}` === `${b}`;
const depth = (/** @type {string[]} */ cards) => cards.lastIndexOf(FACE_DOWN) + 1;

/** A pile with its face-down cards named. @param {KnownCards} known @param {string} id */
function whole({ piles, hidden }, id) {
  return [...hidden[id], ...piles[id].slice(hidden[id].length)];
}

/**
 * The table after a move, or null if it shows a card that wasn't there.
 * @param {KnownCards} before
 * @param {Piles} changed
 * @param {Layout} layout
 * @returns {KnownCards | null}
 */
function moved(before, changed, layout) {
  const after = { piles: { ...before.piles, ...changed }, hidden: { ...before.hidden } };
  const places = layout.piles.filter(({ id }) => id in changed);
  const taken = places.flatMap(({ id }) => before.piles[id].slice(changed[id].length));
  const added = places.flatMap(({ id }) => changed[id].slice(before.piles[id].length));
  for (const { id, role } of places) {
    const [was, down] = [before.hidden[id], depth(changed[id])];
    // Cards that go face down, as a waste or a penalty does, are turned over as one packet.
    after.hidden[id] = [...was, ...[...taken].reverse()].slice(0, down);
    const turned = was.slice(down);
    if (!turned.length) continue;
    if (role !== "stock") {
      if (!same(turned, changed[id].slice(down, was.length))) return null;
      // If other cards moved too, as when a draw completes a run, only the check below applies.
    } else if (taken.length === turned.length && !same(turned.reverse(), added)) return null;
  }
  const all = (/** @type {KnownCards} */ known) =>
    places.flatMap(({ id }) => whole(known, id)).sort();
  return same(all(before), all(after)) ? after : null;
}

/** @param {GameEvent[]} events @param {string[]} deal @param {Variant} variant */
function comesFrom([{ piles }, ...events], deal, { opening, layout }) {
  const dealt = (/** @type {string} */ id) => opening[id].map((place) => deal[place]);
  const ids = Object.keys(opening);
  const hidden = Object.fromEntries(ids.map((id) => [id, dealt(id).slice(0, depth(piles[id]))]));
  if (!ids.every((id) => same(whole({ piles, hidden }, id), dealt(id)))) return false;
  const history = [{ piles, hidden }];
  for (const event of events) {
    let known = history[history.length - 1];
    const shown = { ...known.piles, ...event.piles };
    if (event.kind === "undone" && history.length > 1) {
      history.pop();
      known = history[history.length - 1];
    } else if (event.kind === "moved") {
      const next = moved(known, event.piles, layout);
      if (!next) return false;
      history.push(next);
      known = next;
    }
    if (!ids.every((id) => same(shown[id], known.piles[id]))) return false;
  }
  return true;
}

/** What is wrong with a record, in words; or null. @param {GameRecord} record @param {Reveal} reveal @param {Variant} variant */
export function flaw({ game, events }, { salt, deal }, variant) {
  if (sha256(`${salt}:${deal}`) !== game.commitment)
    return t("The salt and the deal that the server revealed do not give that commitment.");
  if (events[0].commitment !== game.commitment)
    return t("That is not the commitment that it gave with the cards.");
  if (!comesFrom(events, deal.split(" "), variant))
    return t("The cards shown in this game do not come from the deal that it revealed.");
  return null;
}

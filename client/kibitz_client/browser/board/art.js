// The cards' faces, on a 100 by 140 grid. Ranks are drawn too, so they don't depend on fonts.

import { rankSign } from "../game/ranks.js";
import { svg } from "../lib/dom.js";
import { court } from "./courts.js";

/** @typedef {"full" | "compact" | "large"} Design */

/** Each fits a square from -10 to 10. @type {Record<string, string>} */
const SUITS = {
  C: "M0-10a4.7 4.7 0 0 1 3.9 7.3A4.7 4.7 0 1 1 1 3.6Q1.2 7.8 3.8 10H-3.8Q-1.2 7.8-1 3.6A4.7 4.7 0 1 1-3.9-2.7 4.7 4.7 0 0 1 0-10Z",
  D: "M0-10.5Q3.6-4.6 8.4 0 3.6 4.6 0 10.5-3.6 4.6-8.4 0-3.6-4.6 0-10.5Z",
  H: "M0 10C-2.5 5.5-9.6 1-9.6-4.2-9.6-10.4-1.6-11.2 0-5 1.6-11.2 9.6-10.4 9.6-4.2 9.6 1 2.5 5.5 0 10Z",
  S: "M0-10.4C2.5-6 9.2-2.4 9.2 2.2 9.2 7 3.2 8 .9 4.2Q1.2 8 3.8 10H-3.8Q-1.2 8-.9 4.2C-3.2 8-9.2 7-9.2 2.2-9.2-2.4-2.5-6 0-10.4Z",
};

/** The signs of ranks, as strokes 20 high and about 14 wide. @type {Record<string, string>} */
const RANKS = {
  A: "M0 20 7.5 0 15 20M2.8 13.8h9.4",
  2: "M1 5C1.5-1.6 13-1.6 13 5.4 13 10.5 4 14 1 20h12.5",
  3: "M1.5 0h11L6 7.7C15.5 7 15.5 20 6.7 20Q2.4 20 .7 16.8",
  4: "M10.5 20V0L0 14.3h14.5",
  5: "M12.5 0H3L1.8 9C7 5.2 13.4 8 13.4 13.5 13.4 21 3.5 22 .9 17",
  6: "M11.5.8C5-2 .8 3.5.8 11.5V13.6A6.3 6.3 0 1 0 .8 13.5",
  7: "M.5 0h13Q6.5 9 5 20",
  8: "M7 9C0 9 0 0 7 0s7 9 0 9C-1.4 9-1.4 20 7 20S15.4 9 7 9Z",
  9: "M2.5 19.2C9 22 13.2 16.5 13.2 8.5V6.4A6.3 6.3 0 1 0 13.2 6.5",
  10: "M-.5 2.5 2.5 0v20M13.5 0C6.5 0 6.5 20 13.5 20S20.5 0 13.5 0Z",
  J: "M6 0h5.5v14C11.5 22 1 22 1 15",
  Q: "M8 0C-2 0-2 20 8 20S18 0 8 0ZM9 14l7 7",
  K: "M1.5 0v20M13.5 0 1.5 12.5M6 8.2 14 20",
  B: "M1.5 9.3H7C14 9.3 14 0 7 0H1.5v20h6C15.5 20 15.5 9.3 7 9.3",
  D: "M1.5 0v20H5C17.5 20 17.5 0 5 0Z",
  R: "M1.5 20V0H7C15 0 15 11 7 11H1.5M7.5 11l6 9",
  V: "M0 0 7.5 20 15 0",
};

/** Pips as [x, y] from the centre; those below it are upside down. */
const pair = (/** @type {number} */ y) => [
  [-17, y],
  [17, y],
];
const CORNERS = [...pair(-37), ...pair(37)];
const EIGHT = [...CORNERS, ...pair(-12.5), ...pair(12.5)];
/** @type {Record<string, number[][]>} */
const PIPS = {
  2: [
    [0, -37],
    [0, 37],
  ],
  3: [
    [0, -37],
    [0, 0],
    [0, 37],
  ],
  4: CORNERS,
  5: [...CORNERS, [0, 0]],
  6: [...CORNERS, ...pair(0)],
  7: [...CORNERS, ...pair(0), [0, -18.5]],
  8: [...CORNERS, ...pair(0), [0, -18.5], [0, 18.5]],
  9: [...EIGHT, [0, 0]],
  T: [...EIGHT, [0, -25], [0, 25]],
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size, turned = false) {
  return `<path d="${SUITS[suit] ?? ""}" transform="translate(${x} ${y}) scale(${(turned ? -size : size) / 20})"/>`;
}

/** A letter that has no strokes here is set in type. @param {string} rank @param {number} x @param {number} y @param {number} height */
function index(rank, x, y, height, across = height) {
  const sign = rankSign(rank);
  const place = `transform="translate(${x} ${y}) scale(${across / 20} ${height / 20})"`;
  if (sign in RANKS) return `<path class="rank" d="${RANKS[sign]}" ${place}/>`;
  const letter = /\p{L}/u.exec(sign)?.[0].codePointAt(0);
  return `<text x="7" y="20" text-anchor="middle" ${place}>&#${letter};</text>`;
}

/** @param {string} half */
function mirrored(half) {
  return `${half}<g transform="rotate(180 50 70)">${half}</g>`;
}

/** @param {string} rank @param {string} suit */
function fullFace(rank, suit) {
  const corners = mirrored(
    index(rank, rank === "T" ? 6 : 7.5, 7.5, 18) + pip(suit, 13.5, 37, 11) + pip(suit, 87, 15, 16),
  );
  if (rank === "A") return corners + pip(suit, 50, 70, 50);
  if (rank in PIPS)
    return corners + PIPS[rank].map(([x, y]) => pip(suit, 50 + x, 70 + y, 18.5, y > 0)).join("");
  return `${corners}<rect class="frame" x="23" y="26" width="54" height="88" rx="5"/>${mirrored(court(rank))}`;
}

/** For small cards: an index that fills the strip a fan leaves in view. @param {string} rank @param {string} suit */
function compactFace(rank, suit) {
  const picture = "JQK".includes(rank)
    ? `<g transform="translate(-32.5 20) scale(1.65)">${court(rank)}</g>`
    : pip(suit, 50, 92, 64);
  return index(rank, 9, 6, 32) + pip(suit, 75, 22, 37) + picture;
}

/** A rank and a suit as wide as the card allows. Each can shrink towards its corner. @param {string} rank @param {string} suit */
function largeFace(rank, suit) {
  const picture = "JQK".includes(rank)
    ? `<g transform="translate(-25 33) scale(1.5)">${court(rank)}</g>`
    : pip(suit, 50, 103, 58);
  const sign = index(rank, rank === "T" ? 8 : 9, 8, 52, rank === "T" ? 40 : 48);
  return `<g class="index">${sign}</g><g class="index">${pip(suit, 76, 30, 44)}</g>${picture}`;
}

const DESIGNS = { full: fullFace, compact: compactFace, large: largeFace };

/** @type {Map<string, SVGElement>} */
const drawn = new Map();

/** @param {string} card @param {Design} design */
export function face(card, design) {
  const key = `${card}${design}`;
  let model = drawn.get(key);
  if (!model) {
    model = svg("0 0 100 140", DESIGNS[design](card[0], card[1]));
    model.classList.add("face", `suit-${card[1]}`);
    drawn.set(key, model);
  }
  return model.cloneNode(true);
}

/** What is printed on an empty pile: a suit or rank in the cards' own hand, or else text. @param {string} mark */
export function emblem(mark) {
  const suit = "CDHS"["♣♦♥♠".indexOf(mark)];
  if (mark && suit) return svg("0 0 100 140", pip(suit, 50, 70, 46));
  return /^[AJQK]$/.test(mark) ? svg("0 0 100 140", index(mark, 37, 52, 36)) : mark;
}

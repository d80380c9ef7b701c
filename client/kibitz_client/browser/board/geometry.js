// Where everything lies, in pixels, given a layout and the room there is. Pure.

import { FACE_DOWN } from "../game/notation.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {Box & {reach: number, index: number, cards: {x: number, y: number}[]}} PileBox `reach` is the height down to the next row, and `index` is the scale at which a covered card's large index fits */

// Lengths are in card widths.
const ASPECT = 1.4;
const DOWN_STEP = 0.12;
const LEAST_DOWN_STEP = 0.05;
const UP_STEP = { full: 0.31, compact: 0.46, large: 0.67 };
const RIGHT_STEP = { full: 0.3, compact: 0.46, large: 0.52 };
/** How far down a card its large index reaches. */
const LARGE_INDEX = 0.64;
/** Room kept for fans, so that rows stay put in all but extreme games. */
const FAN_ROOM = { inner: 0.6, last: 2.3, withoutWaste: 3.6 };
/** The least of a face-up card that shows its index. Rather than go below it, the cards shrink. */
const LEAST_UP_STEP = { full: 0.25, compact: 0.38, large: 0.38 };
const MOST_SHRINK = 0.65;
const PITCH = { least: 1.08, tight: 1.04, tightBelowPx: 40, most: 1.24 };
/** A tall screen spreads its fans by this much or to this step, to give fingers more to aim at. */
const STRETCH = { by: 1.3, toPx: 24, fromRoom: 6 };
const ROW_GAP = 0.16;
const MAX_CARD_PX = 128;
const COMPACT_BELOW_PX = 70;
/** A caption's row is as high as the browser's text, if the board can spare this share of itself. */
const CAPTION = { leastPx: 16, share: 1 / 14, type: 0.75, letterWidth: 0.6 };

/** @param {Layout} layout @param {number} row */
function fanRoom(layout, row) {
  if (!layout.piles.some((place) => place.row === row && place.fan === "down")) return 0;
  if (row < layout.rows - 1) return FAN_ROOM.inner;
  if (!layout.piles.some(({ role }) => role === "waste")) return FAN_ROOM.withoutWaste;
  return layout.rows > 2 ? FAN_ROOM.last * 0.7 : FAN_ROOM.last;
}

/** @param {Layout} layout @param {number} width @param {number} height @param {number} caption its height */
function measure(layout, width, height, caption) {
  const rows = Array.from({ length: layout.rows }, (_, row) => ({
    caption: layout.areas.some((area) => area.row === row) ? caption : 0,
    room: fanRoom(layout, row),
  }));
  const captions = sum(rows.map((row) => row.caption));
  const tall = sum(rows.map((row) => ASPECT + row.room + ROW_GAP));
  const cell = width / layout.columns;
  const across = cell / (cell < PITCH.tightBelowPx ? PITCH.tight : PITCH.least);
  const card = Math.max(8, Math.floor(Math.min(across, (height - captions) / tall, MAX_CARD_PX)));
  return { layout, rows, captions, card };
}

/** The least room in which each row's longest fan can be read. @param {Layout} layout @param {Piles} piles @param {number} step */
function leastRooms(layout, piles, step) {
  const length = (/** @type {Place} */ { id }) =>
    sum(piles[id].slice(0, -1).map((one) => (one === FACE_DOWN ? LEAST_DOWN_STEP : step)));
  return Array.from({ length: layout.rows }, (_, row) =>
    Math.max(0, ...layout.piles.filter((one) => one.row === row && one.fan === "down").map(length)),
  );
}

/**
 * Make `room` for the longest fans by dropping the captions, and then by shrinking the cards. The
 * room is rounded up to half a card's width, so that the cards seldom change size.
 * @param {ReturnType<typeof measure>} measured
 * @param {number} room
 * @param {number} height
 */
function legible(measured, room, height) {
  const { layout, rows, captions, card } = measured;
  const bare = layout.rows * (ASPECT + ROW_GAP);
  const squeezable = card < COMPACT_BELOW_PX && layout.rows < 3 && room <= FAN_ROOM.withoutWaste;
  if (squeezable || (bare + room) * card <= height - captions) return measured;
  const fitting = height / (bare + Math.ceil(2 * room) / 2);
  return {
    layout: { ...layout, areas: [] },
    rows: rows.map((row) => ({ ...row, caption: 0 })),
    captions: 0,
    card: Math.floor(Math.min(card, Math.max(card * MOST_SHRINK, fitting))),
  };
}

/** The layout with the stock's row the other way round, if its stock is on the left. @param {Layout} layout @returns {Layout} */
export function stockOnTheRight(layout) {
  const { columns, piles, areas, narrow } = layout;
  const stock = piles.find(({ role, column }) => role === "stock" && column < columns / 2);
  /** @template {Place | Area} Part @param {Part} part @param {number} width */
  const turned = (part, width) =>
    part.row === stock?.row ? { ...part, column: columns - width - part.column } : part;
  return {
    ...layout,
    piles: piles.map((one) => turned(one, one.fan === "right" && one.shown !== 1 ? 2 : 1)),
    areas: areas.map((one) => turned(one, one.width)),
    narrow: narrow && stockOnTheRight(narrow),
  };
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, n) => total + n, 0);
}

/** How far below the first each card lies. Face-down cards give up their room first. @param {string[]} cards @param {number} upStep @param {number} room */
function fanDown(cards, upStep, room) {
  const covered = cards.slice(0, -1);
  const downs = covered.filter((card) => card === FACE_DOWN).length;
  const ups = covered.length - downs;
  const spare = (room - ups * upStep) / (downs || 1);
  const down = Math.min(DOWN_STEP, Math.max(spare, Math.min(LEAST_DOWN_STEP, room / cards.length)));
  const up = Math.min(upStep, (room - downs * down) / (ups || 1));
  let y = 0;
  return cards.map((card) => {
    const here = y;
    y += card === FACE_DOWN ? down : up;
    return here;
  });
}

/** Somebody who has enlarged their text finds a larger card small. @param {string} deck @param {number} card its width @param {number} rem @returns {import("./art.js").Design} */
function designFor(deck, card, rem) {
  const small = card < COMPACT_BELOW_PX * Math.max(1, rem / 16);
  if (deck === "large" || (deck === "auto" && small)) return "large";
  return card < COMPACT_BELOW_PX ? "compact" : "full";
}

/**
 * @param {Layout} wide
 * @param {Piles} piles
 * @param {{width: number, height: number, captioned: boolean, rem?: number}} space `rem` is the size of the browser's text
 * @param {string} deck the setting
 */
export function arrange(wide, piles, { width, height, captioned, rem = 16 }, deck = "standard") {
  const caption = captioned ? Math.max(CAPTION.leastPx, Math.min(rem, height * CAPTION.share)) : 0;
  const usual = measure(wide, width, height, caption);
  const other = wide.narrow && measure(wide.narrow, width, height, caption);
  const measured = other && other.card > usual.card * 1.1 ? other : usual;
  const design = designFor(deck, measured.card, rem);
  const least = leastRooms(measured.layout, piles, LEAST_UP_STEP[design]);
  const { layout, rows, captions, card } = legible(measured, sum(least), height);
  const upStep = UP_STEP[design];
  const cardHeight = Math.round(card * ASPECT);
  const pitch = Math.min(width / layout.columns, measured.card * PITCH.most);
  const left = (/** @type {number} */ column) =>
    Math.round((width - pitch * layout.columns + pitch - card) / 2 + column * pitch);

  // Each row gets the least that it can be read in, and they share the rest by what they could use.
  const spare = Math.max(0, (height - captions) / card - layout.rows * (ASPECT + ROW_GAP));
  const kept = sum(rows.map((row) => row.room));
  const needs = rows.map(({ room }, row) => {
    const fans = layout.piles.filter((place) => place.row === row && place.fan === "down");
    const lengths = fans.map(({ id }) => fanDown(piles[id], upStep, 99).at(-1) ?? 0);
    return Math.max(room && (room * spare) / kept, ...lengths);
  });
  const over = spare - sum(least);
  const shares = over < 0 ? least : needs.map((need, row) => need - least[row]);
  const rooms = least.map((room, row) => room + (over * shares[row]) / (sum(shares) || 1));
  const tops = rows.map((_, row) => {
    const above = sum(rooms.slice(0, row)) + row * (ASPECT + ROW_GAP) + ROW_GAP / 2;
    return Math.round(above * card + sum(rows.slice(0, row + 1).map(({ caption }) => caption)));
  });

  /** @type {Record<string, PileBox>} */
  const boxes = {};
  for (const { id, column, row, fan, shown } of layout.piles) {
    const hidden = Math.max(0, piles[id].length - (shown ?? Infinity));
    const stretch =
      rooms[row] > STRETCH.fromRoom
        ? Math.max(
            design === "large" ? 1 : STRETCH.by,
            Math.min(STRETCH.toPx / card, 0.75) / upStep,
          )
        : 1;
    const drops =
      fan === "down" ? fanDown(piles[id].slice(hidden), upStep, rooms[row] / stretch) : [];
    const rightStep = fan === "right" ? RIGHT_STEP[design] : 0;
    const cards = piles[id].map((_, index) => {
      const nth = Math.max(0, index - hidden);
      return {
        x: Math.round(nth * rightStep * card),
        y: Math.round((drops[nth] ?? 0) * stretch * card),
      };
    });
    const last = cards.at(-1) ?? { x: 0, y: 0 };
    const step =
      piles[id].at(-2) === FACE_DOWN ? 0 : stretch * ((drops.at(-1) ?? 0) - (drops.at(-2) ?? 0));
    const reach = cardHeight + (fan === "down" ? rooms[row] * card : 0);
    boxes[id] = {
      x: left(column),
      y: tops[row],
      width: card + last.x,
      height: cardHeight + last.y,
      reach,
      index: Math.min(1, step / LARGE_INDEX) || 1,
      cards,
    };
  }
  const areas = (captioned ? layout.areas : []).map(({ label, column, row, width: cells }) => {
    const across = left(column + cells - 1) + card - left(column);
    // A caption that is too long for its piles is set smaller, rather than cut.
    const size = Math.min(
      caption * CAPTION.type,
      across / ((label.length + 1) * CAPTION.letterWidth),
    );
    return { label, x: left(column), y: tops[row] - caption, width: across, size };
  });
  return { layout, card, cardHeight, design, boxes, areas };
}

/** The area that two boxes share. @param {Box} a @param {Box} b */
export function overlap(a, b) {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, across) * Math.max(0, down);
}

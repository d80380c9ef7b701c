// How a ladder's lines share its box. Lengths are in ems of the screen's usual type. It needs no DOM.

/**
 * @typedef {object} Arrangement
 * @property {number} size the type of an ordinary line
 * @property {number} pitch a line's height, as a multiple of its type
 * @property {number} columns
 * @property {number} rows in each column, below the leaders
 * @property {number} leaders how many lines stay on every page, right across the box
 * @property {number} leaderSize their type
 * @property {number} pages
 */

const MOST_COLUMNS = 5;
const [ONE_LINE, TWO_LINES] = [1.5, 2.4];
/** A name that has less than this share of the width that it wants gets a second line. */
const TIGHTEST = 0.8;
/** A page gets another column if each still has this share of the width that it wants. */
const SNUG = 0.92;
/** One column is easier to read, so each further one must make the type this much larger. */
const WORTH_A_COLUMN = 1.12;
/** Smaller type than this can't be read across a room, so the lines are paged instead. */
const SMALLEST_TYPE = 1;
const LARGEST_TYPE = 1.9;
const LEADER_TYPE = { least: 1.2, most: 1.6 };

/**
 * @param {{lines: number, leaders: number, ems: number}} wanted `ems` is the width of the longest line, in its own type
 * @param {{width: number, height: number}} box
 * @returns {Arrangement}
 */
export function arrange({ lines, leaders, ems }, { width, height }) {
  const pitch = width < TIGHTEST * ems ? TWO_LINES : ONE_LINE;
  let best = { columns: 1, rows: 1, size: 0 };
  for (let columns = 1; columns <= MOST_COLUMNS; columns++) {
    const rows = Math.max(1, Math.ceil(lines / columns));
    const across = Math.max(width / columns / ems, columns === 1 ? SMALLEST_TYPE : 0);
    const size = Math.min(height / rows / pitch, across, LARGEST_TYPE);
    const worthIt = best.size < SMALLEST_TYPE ? best.size : best.size * WORTH_A_COLUMN;
    if (size > worthIt) best = { columns, rows, size };
  }
  if (best.size >= SMALLEST_TYPE || lines <= leaders + 1)
    return { ...best, pitch, leaders: 0, leaderSize: best.size, pages: 1 };

  const size = SMALLEST_TYPE;
  const leaderSize = Math.min(Math.max(width / ems, LEADER_TYPE.least), LEADER_TYPE.most);
  const columns = Math.min(Math.max(1, Math.floor(width / size / ems / SNUG)), MOST_COLUMNS);
  const mostRows = Math.max(1, Math.floor((height / pitch - leaders * leaderSize) / size));
  // The pages are evened out, so that the last doesn't hold a line or two.
  const rest = lines - leaders;
  const rows = Math.ceil(rest / Math.ceil(rest / columns / mostRows) / columns);
  const pages = Math.ceil(rest / rows / columns);
  return { size, pitch, columns, rows, leaders, leaderSize, pages };
}

/** For a box that grows to hold its lines. @param {number} lines @returns {Arrangement} */
export function oneColumn(lines) {
  const rows = Math.max(1, lines);
  return { size: 1, pitch: ONE_LINE, columns: 1, rows, leaders: 0, leaderSize: 1, pages: 1 };
}

/** Whether a line is on a page. Both count from 0. @param {number} line @param {number} page @param {Arrangement} arrangement */
export function isOnPage(line, page, { leaders, rows, columns }) {
  return line < leaders || Math.floor((line - leaders) / (rows * columns)) === page;
}

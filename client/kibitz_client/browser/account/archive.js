// Reading a player's export as it arrives. The server makes it as it goes, so its length isn't known.

import { number } from "../lib/format.js";
import { t } from "../lib/language.js";

/** A zip file with no comment ends with a record of this many bytes, which begins so. */
const [END_LENGTH, END_MARK] = [22, "PK\x05\x06"];
const CUT_SHORT = t("The download was cut short, so nothing was saved. Try again.");

/** `12 kB`, or `3.4 MB`. @param {number} bytes */
export function size(bytes) {
  if (bytes < 999_000) return number(Math.ceil(bytes / 1000), { style: "unit", unit: "kilobyte" });
  const tenths = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return number(bytes / 1e6, { style: "unit", unit: "megabyte", ...tenths });
}

/**
 * The whole zip file. A proxy may end a broken answer as if it were whole, so its end is checked.
 * @param {Response} response
 * @param {(bytes: number) => void} progress is told how much has come so far
 */
export async function readArchive(response, progress) {
  const reader = response.body?.getReader();
  const pieces = [];
  let bytes = 0;
  for (;;) {
    const piece = await reader?.read().catch(() => null);
    if (!piece) throw new Error(CUT_SHORT);
    if (piece.done) break;
    pieces.push(piece.value);
    bytes += piece.value.length;
    progress(bytes);
  }
  const file = new Blob(pieces, { type: "application/zip" });
  if (!(await file.slice(-END_LENGTH).text()).startsWith(END_MARK)) throw new Error(CUT_SHORT);
  return file;
}

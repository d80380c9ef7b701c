// Measuring text and boxes in ems, before anything is laid out.

const PIXELS = 100;
const pen = document.createElement("canvas").getContext("2d");

/** The width of the widest of these in bold, in ems. @param {string[]} texts @param {Element} where gives the typeface */
export function widest(texts, where) {
  if (!pen) return 0;
  // Not for reading.
  pen.font = `bold ${PIXELS}px ${getComputedStyle(where).fontFamily}`;
  return Math.max(0, ...texts.map((text) => pen.measureText(text).width / PIXELS));
}

/** In pixels. @param {Element} element */
export function emOf(element) {
  return Number.parseFloat(getComputedStyle(element).fontSize);
}

/** @param {Element} element @param {() => void} resized @param {AbortSignal} signal */
export function onResize(element, resized, signal) {
  const observer = new ResizeObserver(resized);
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

// Line icons on a 24 by 24 grid.

import { svg } from "../lib/dom.js";

const PATHS = {
  again: "M19 12a7 7 0 1 1-2.4-5.3L19 9M19 4v5h-5",
  back: "m15 5-7 7 7 7",
  calendar: "M4 6h16v14H4Zm0 5h16M8 3v5m8-5v5",
  chart: "M4 4v16h16M8 14l3.5-5 3.5 3.5L20 6",
  check: "m5 13 4.5 4.5L19 7",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Zm0 4v5l3 2",
  close: "M6 6l12 12M18 6 6 18",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  eye: "M2 12q10-13 20 0Q12 25 2 12Zm10-2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5Z",
  finish: "m6 12 6-6 6 6M6 19l6-6 6 6",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  flame: "M12 3c1 4 6 6 6 12a6 6 0 0 1-12 0c0-2 1-4 2.5-5 0 2 1 3 2 3-1-4 0-7 1.5-10Z",
  forward: "m9 5 7 7-7 7",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM9.5 9.5c0-3 5-3 5 0 0 2-2.5 1.7-2.5 4m0 3v.1",
  hint: "M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8Zm.5 4h4",
  home: "M4 12l8-8 8 8M6.5 10v10h11V10",
  hush: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM9 10v.1m6-.1v.1M9.5 15.5H13M3 21 21 3",
  lock: "M6 11h12v9H6Zm2.5 0V8a3.5 3.5 0 0 1 7 0v3",
  pause: "M8 5v14m8-14v14",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM4.5 21c0-8 15-8 15 0",
  play: "M7 5v14l12-7Z",
  plus: "M12 5v14M5 12h14",
  redo: "m16 4 4.5 4.5L16 13m4-4.5H10a5.5 5.5 0 0 0 0 11h5",
  screen: "M3 5h18v12H3Zm5 16h8m-4-4v4",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13Zm5 11.5L21 21",
  settings:
    "M4 7h9m4 0h3M4 17h3m4 0h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  smile: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM9 10v.1m6-.1v.1M8.5 14.5q3.5 3.5 7 0",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0Zm0 2H3.5q0 5 4 5M17 6h3.5q0 5-4 5M12 14v6m-4 0h8",
  undo: "M8 4 3.5 8.5 8 13M4 8.5h10a5.5 5.5 0 0 1 0 11H9",
  warning: "M12 4 2.5 20h19Zm0 6.5v4m0 2.7v.1",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const element = svg("0 0 24 24", `<path d="${PATHS[name]}"/>`);
  element.classList.add("icon");
  return element;
}

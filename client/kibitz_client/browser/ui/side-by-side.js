// A table that compares a few games, with a column for each. Its style is in chart.css.

import { h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {string} name @param {Child[][]} headings @param {{label: string, cells: (Child | Child[])[]}[]} rows */
export function sideBySide(name, headings, rows) {
  const columns = headings.map((heading) => h("th", { scope: "col" }, h("div", "", heading)));
  return h(
    "table",
    { class: "side-by-side", "aria-label": name },
    h("thead", "", h("tr", "", h("td"), columns)),
    h(
      "tbody",
      "",
      rows.map(({ label, cells }) =>
        h(
          "tr",
          "",
          h("th", { scope: "row" }, label),
          cells.map((cell) => h("td", "", cell)),
        ),
      ),
    ),
  );
}

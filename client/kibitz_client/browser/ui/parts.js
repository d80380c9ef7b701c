// Small pieces that several pages show.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { variants } from "../net/api.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {number} done @param {string} variant whose whole deck fills the bar */
export function progress(done, variant) {
  const all = variants.find(({ id }) => id === variant)?.cards ?? Math.max(done, 1);
  const name = {
    role: "progressbar",
    "aria-label": t("Progress"),
    "aria-valuenow": done,
    "aria-valuemax": all,
  };
  return h(
    "span",
    { class: "progress", ...name },
    h("span", { style: `width:${(100 * done) / all}%` }),
  );
}

/** Labelled numbers in a row. @param {Record<string, Child>} values */
export function figures(values) {
  return h(
    "dl",
    "figures",
    Object.entries(values).map(([label, value]) =>
      h("div", "", h("dt", "", label), h("dd", "", value)),
    ),
  );
}

/** The parts that are there, with dots between. @param {Child[]} parts */
export function dotted(...parts) {
  return parts.filter(Boolean).flatMap((part, index) => [index > 0 && " · ", part]);
}

/** A heading with something at the other end of its line. @param {Child} title @param {Child} beside */
export function headingRow(title, beside) {
  return h("div", "spread wrap", h("h2", "", title), beside);
}

/** @param {string} title @param {(Child | Child[])[]} content */
export function panel(title, ...content) {
  return h("section", "panel", h("h2", "", title), ...content);
}

/** A row of a list that links to its subject. @param {string} href @param {Child} name @param {Child[]} notes shown under the name @param {Child[]} end */
export function linkRow(href, name, notes, ...end) {
  const what = h("span", "what", name, h("small", "", dotted(...notes)));
  return h("a", { class: "row", href }, what, end);
}

/** A page that has only something to say. @param {Child[]} content */
export function messagePage(...content) {
  return h("div", "page narrow", h("section", "panel centred", content));
}

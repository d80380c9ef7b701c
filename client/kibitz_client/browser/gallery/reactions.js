// The four reactions: the buttons that send them, and what a player sees of them.

import { animated, h, render, svg } from "../lib/dom.js";
import { locale, t, tContext } from "../lib/language.js";
import { later, restartable } from "../lib/signals.js";
import { choose, settings } from "../lib/storage.js";
import { followGallery } from "../net/feeds.js";
import { askAsPlayer } from "../net/session.js";
import { action, button } from "../ui/controls.js";

/** @import { Table } from "../table/table.js" */

const HEAD = '<circle cx="12" cy="12" r="11"/>';
const HAND =
  "M8 14V6.5a1.3 1.3 0 0 1 2.6 0V11 5a1.3 1.3 0 0 1 2.6 0v6-5a1.3 1.3 0 0 1 2.6 0v5.5-3.5a1.2 1.2 0 0 1 2.4 0v8a5.5 5.5 0 0 1-10 3.2L4.5 14q0-2.5 2-1.5Z";
/** Drawn here, since not every system has a font of emoji. */
const REACTIONS = [
  {
    id: "applause",
    name: tContext("a spectator's reaction", "Applause"),
    drawing: `<g class="hands"><path transform="rotate(-12 12 12) translate(3.5 1)" d="${HAND}"/><path transform="rotate(-38 12 12) translate(-2.5 1)" d="${HAND}"/></g><path class="sparks" d="M5 4 3.5 2M8.5 2.5 8.3 0M2.5 7 .5 6"/>`,
  },
  {
    id: "gasp",
    name: tContext("a spectator's reaction", "Gasp"),
    drawing: `${HEAD}<path d="M8.5 8v1.5m7-1.5v1.5M12 13a2.2 2.7 0 1 0 .01 0Z"/>`,
  },
  {
    id: "groan",
    name: tContext("a spectator's reaction", "Groan"),
    drawing: `${HEAD}<path d="m6.5 8 3 1.5-3 1.5m11-3-3 1.5 3 1.5M8 17.5q4-5 8 0"/>`,
  },
  {
    id: "think",
    name: tContext("a spectator's reaction", "Think"),
    drawing: `${HEAD}<path d="M9 10.5v1m6.5-1.5v1M7 8h3.5m3-1.3q2-1.7 4 0M9 17l6-1.5"/>`,
  },
];
const LINGER_MS = 4000;
const brief = new Intl.NumberFormat(locale, { notation: "compact" }).format;

/** @param {string} drawing */
function face(drawing) {
  const element = svg("0 0 24 24", drawing);
  element.classList.add("reaction");
  return element;
}

/** A spectator's buttons, each with its count. @param {string} game @param {AbortSignal} signal */
export function reactionButtons(game, signal) {
  const buttons = REACTIONS.map(({ id, name, drawing }) => {
    const [picture, tally] = [face(drawing), h("small")];
    const onclick = action(() => askAsPlayer("gallery.react", { game, reaction: id }, signal));
    const label = h("span", "unseen", `${name} `);
    const attributes = { type: "button", class: "button ghostly", title: name, onclick };
    return { id, picture, tally, element: h("button", attributes, picture, label, tally) };
  });
  /** @type {Gallery["reactions"] | null} */
  let before = null;
  return {
    element: h(
      "div",
      { class: "reactions", role: "group", "aria-label": t("React") },
      buttons.map(({ element }) => element),
    ),
    /** @param {Gallery["reactions"]} counts */
    show(counts) {
      for (const { id, picture, tally } of buttons) {
        render(tally, counts[id] > 0 && brief(counts[id]));
        if (before && counts[id] > before[id] && animated())
          picture.animate({ scale: [1, 1.7, 1], translate: ["0 0", "0 -12px", "0 0"] }, 450);
      }
      before = counts;
    },
  };
}

/** Show a player the latest reactions, unless they hide them. @param {Table} table @param {AbortSignal} signal aborts when the last spectator leaves */
export function showReactions(table, signal) {
  if (signal.aborted) return;
  const [bubble, control] = [h("p", { role: "status" }), h("div")];
  const element = h("div", "cheers", bubble, control);
  table.offers.after(element);
  signal.addEventListener("abort", () => element.remove());
  const listenAfresh = restartable(signal);

  /** @param {AbortSignal} open */
  function listen(open) {
    /** The counts when the bubble was last empty. @type {Gallery["reactions"] | null} */
    let base = null;
    let heard = 0;
    const restartTimer = restartable(open);
    /** @param {Gallery} gallery */
    function changed({ reactions }) {
      const total = Object.values(reactions).reduce((a, b) => a + b, 0);
      if (!base || total < heard) [base, heard] = [reactions, total]; // A restart loses them.
      if (total === heard) return;
      heard = total;
      const since = base;
      render(
        bubble,
        REACTIONS.filter(({ id }) => reactions[id] > since[id]).map(({ id, name, drawing }) =>
          h(
            "span",
            "",
            face(drawing),
            h("span", "unseen", name),
            ` ${brief(reactions[id] - since[id])}`,
          ),
        ),
      );

      const clear = () => {
        base = reactions;
        render(bubble);
      };
      later(LINGER_MS, clear, restartTimer());
    }
    followGallery(table.game.id, { changed, failed() {} }, open);
  }

  /** @type {boolean | null} */
  let shown = null;
  settings.follow(({ reactions }) => {
    if (reactions === shown) return;
    shown = reactions;
    const listening = listenAfresh();
    render(bubble);
    if (shown) listen(listening);
    const label = shown ? t("Hide reactions") : t("Show reactions");
    const flip = () => choose({ reactions: !reactions });
    const toggle = button(label, flip, { icon: shown ? "smile" : "hush", kind: "bare quiet" });
    toggle.title = label;
    render(control, toggle);
  }, signal);
}

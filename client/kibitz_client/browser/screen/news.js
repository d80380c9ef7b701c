// Lead changes and finishes, found by comparing each view of a race with the one before.

import { h, render } from "../lib/dom.js";
import { winningTime } from "../lib/format.js";
import { icon } from "../ui/icons.js";
import { nameOf } from "../ui/names.js";

const ITEMS_KEPT = 3;
/** @type {Record<string, string>} */
const ENDINGS = { resigned: "resigns", timeout: "is out of time" };

/** Whoever is clearly ahead. Equal progress is ranked by moves, and counting that would change the leader at every move. @param {Standing[]} standings */
function leaderOf([first, second]) {
  if (!second || first.rank === second.rank) return null;
  return first.outcome === "won" || first.progress > second.progress ? first : null;
}

/** @param {Standing} standing */
function ending(standing) {
  const { outcome } = standing;
  if (outcome !== "won") return ENDINGS[outcome ?? ""] ?? "is out";
  return `finishes in ${winningTime(standing)}`;
}

export class News {
  element = h("div", { class: "screen-news", role: "log", "aria-label": "News" });
  /** By player. @type {Map<string, string | null> | null} */
  #outcomes = null;
  /** @type {Standing | null} */
  #leader = null;
  /** The newest first. @type {{player: string, who: HTMLElement, element: HTMLElement}[]} */
  #items = [];

  /** @param {Race} race */
  show({ standings }) {
    const [before, led] = [this.#outcomes, this.#leader];
    const leader = leaderOf(standings);
    this.#outcomes = new Map(standings.map(({ player, outcome }) => [player.id, outcome]));
    this.#leader = leader ?? led;
    this.#revise(standings);
    if (!before) return;
    // Somebody who comes up from below the rows that are sent is news only as a winner.
    const ended = standings.filter(({ player, outcome }) =>
      before.has(player.id) ? outcome && !before.get(player.id) : outcome === "won",
    );
    const passed = leader?.player.id !== led?.player.id ? leader : null;
    for (const one of ended.reverse()) {
      const beaten = one === passed && led?.outcome === "won";
      const words = beaten ? `${ending(one)} and leads` : ending(one);
      this.#tell(one, words, one.outcome === "won" ? "trophy" : "flag");
    }
    if (passed && !ended.includes(passed)) this.#tell(passed, "takes the lead", "flame");
  }

  /** Take out whoever has been removed, and follow a change of name. @param {Standing[]} standings */
  #revise(standings) {
    this.#items = this.#items.filter(({ player, who, element }) => {
      const standing = standings.find((one) => one.player.id === player);
      if (standing) render(who, [...nameOf(standing.player, standing).childNodes]);
      else element.remove();
      return standing;
    });
  }

  /** @param {Standing} standing @param {string} words @param {import("../ui/icons.js").IconName} picture */
  #tell(standing, words, picture) {
    const who = nameOf(standing.player, standing);
    const element = h("p", "", icon(picture), who, h("span", "", ` ${words}`));
    this.element.prepend(element);
    this.#items.unshift({ player: standing.player.id, who, element });
    for (const old of this.#items.splice(ITEMS_KEPT)) old.element.remove();
  }
}

// Lead changes and finishes, found by comparing each view of a race with the one before.

import { h, render } from "../lib/dom.js";
import { winningTime } from "../lib/format.js";
import { t, tNodes } from "../lib/language.js";
import { icon } from "../ui/icons.js";
import { nameOf } from "../ui/names.js";

/** @import { Child } from "../lib/dom.js" */

const ITEMS_KEPT = 3;

/** Whoever is clearly ahead. Equal progress is ranked by moves, and counting that would change the leader at every move. @param {Standing[]} standings */
function leaderOf([first, second]) {
  if (!second || first.rank === second.rank) return null;
  return first.outcome === "won" || first.progress > second.progress ? first : null;
}

/** Each is given the element with the player's name. @typedef {(player: HTMLElement) => Child[]} Sentence */

/** @param {Standing} standing @param {boolean} beatsWinner whether it is faster than the win that led @returns {Sentence} */
function ending(standing, beatsWinner) {
  const { outcome } = standing;
  const time = winningTime(standing);
  return (player) => {
    if (outcome === "resigned") return tNodes("{player} resigns", { player });
    if (outcome === "timeout") return tNodes("{player} is out of time", { player });
    if (outcome !== "won") return tNodes("{player} is out", { player });
    // Translators: {time} may have a word after it, as in "4:07.3, assisted".
    if (beatsWinner) return tNodes("{player} finishes in {time} and leads", { player, time });
    return tNodes("{player} finishes in {time}", { player, time });
  };
}

/** @type {Sentence} */
const takesTheLead = (player) => tNodes("{player} takes the lead", { player });

export class News {
  element = h("div", { class: "screen-news", role: "log", "aria-label": t("News") });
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
      this.#tell(one, ending(one, beaten), one.outcome === "won" ? "trophy" : "flag");
    }
    if (passed && !ended.includes(passed)) this.#tell(passed, takesTheLead, "flame");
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

  /** @param {Standing} standing @param {Sentence} sentence @param {import("../ui/icons.js").IconName} picture */
  #tell(standing, sentence, picture) {
    const who = nameOf(standing.player, standing);
    const element = h("p", "", icon(picture), sentence(who));
    this.element.prepend(element);
    this.#items.unshift({ player: standing.player.id, who, element });
    // Older items go too once they have wrapped out of the strip.
    const fitting = this.#items.filter((one) => one.element.offsetTop < this.element.clientHeight);
    const kept = Math.min(Math.max(1, fitting.length), ITEMS_KEPT);
    for (const old of this.#items.splice(kept)) old.element.remove();
  }
}

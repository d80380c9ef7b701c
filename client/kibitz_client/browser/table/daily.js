// What a daily's result adds: the streak, the other dailies, tomorrow's, and a line to share.

import { families, levelsOf, usualLevel } from "../deal/variants.js";
import { h } from "../lib/dom.js";
import { clock, count, day, raceTime } from "../lib/format.js";
import { every } from "../lib/signals.js";
import { get } from "../net/api.js";
import { now } from "../net/link.js";
import { placeIn } from "../race/words.js";
import { button, copyField } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";

/** @import { Table } from "./table.js" */

/** The line names no card or move, and leads to the race rather than to the sealed game. @param {Table} table @param {RaceView} view @param {number} streak */
function lineToShare({ game, variant }, { race, you }, streak) {
  const { outcome, elapsed_ms, home } = game;
  const squares = Math.floor((5 * home) / variant.cards);
  const won = `won in ${raceTime(elapsed_ms ?? 0)}${you?.assisted ? ", assisted" : ""}`;
  return [
    `Kibitz daily ${variant.name}, ${day(race.date ?? "", "short")}`,
    outcome &&
      `${"🟩".repeat(squares)}${"⬜".repeat(5 - squares)} ${outcome === "won" ? won : `${count(home, "card")} home`}`,
    you?.outcome && placeIn(race, you),
    streak > 1 && `🔥 ${streak} days`,
    `${location.origin}/daily/${variant.id}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export class Daily {
  /** @type {Profile | null} */
  #profile = null;
  #asked = false;
  #table;
  #changed;

  /** @param {Table} table @param {() => void} changed called when the result should be drawn again */
  constructor(table, changed) {
    this.#table = table;
    this.#changed = changed;
  }

  /** @param {RaceView} view */
  share(view) {
    const text = lineToShare(this.#table, view, this.#profile?.streak ?? 0);
    dialog("Share today's race", () => [
      h("p", "inset share-line", text),
      h("p", "muted", "It gives no card away, and its link lets others play the same deal."),
      copyField("Line to share", text),
      "share" in navigator &&
        button("Send…", () => navigator.share({ text }).catch(() => {}), { kind: "primary" }),
    ]);
  }

  /** The streak is asked for once the race has counted the game. */
  #fetch() {
    const { game, signal } = this.#table;
    this.#asked = true;
    get(`/players/${game.player.id}`, signal).then(
      (profile) => {
        this.#profile = profile;
        this.#changed();
      },
      () => {},
    );
    setTimeout(() => every(1000, this.#changed, signal));
  }

  /** @param {RaceView} view */
  summary({ race, you }) {
    if (you?.outcome && !this.#asked) this.#fetch();
    const { game, variant } = this.#table;
    const { streak, days_won: days = {} } = this.#profile ?? {};
    const left = (race.closes_at ?? 0) - now();
    const won = left > 0 ? (days[race.date ?? ""] ?? []) : [];
    const others = families().filter((family) => family !== variant.family || left <= 0);
    const firstWin = game.outcome === "won" && Object.values(days).flat().length === 1;
    return h(
      "div",
      "tomorrow",
      h(
        "p",
        "",
        streak !== undefined &&
          h("strong", "", icon("flame"), streak ? `${streak}-day streak` : "No streak yet"),
        h("span", "muted", left > 0 ? `Next daily in ${clock(left)}` : "The next daily is ready"),
      ),
      h(
        "nav",
        { class: "buttons", "aria-label": "Other dailies" },
        h("small", "muted", "Today"),
        others.map((family) => {
          const done = levelsOf(family).find(({ id }) => won.includes(id));
          return button(family, `/daily/${done?.id ?? usualLevel(family)}`, {
            kind: "small ghostly",
            ...(done && { icon: "check", name: `${family}, won` }),
          });
        }),
      ),
      firstWin && h("a", { href: "/me#devices" }, "Keep your streak safe on another device"),
    );
  }
}

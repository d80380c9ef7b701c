// What a daily's result adds: par or a percentile, the streak, and what to play next.

import { invitation } from "../daily/confirm.js";
import { DailyDetails } from "../daily/details.js";
import { shareDialog } from "../daily/share.js";
import { comparison } from "../daily/words.js";
import { families, levelsOf, usualLevel } from "../deal/variants.js";
import { h } from "../lib/dom.js";
import { appointment } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { every } from "../lib/signals.js";
import { now } from "../net/link.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @import { Table } from "./table.js" */

export class DailyResult {
  #ticking = false;
  #details;
  #table;
  #changed;

  /** @param {Table} table @param {() => void} changed called when the result should be drawn again */
  constructor(table, changed) {
    this.#table = table;
    this.#changed = changed;
    this.#details = new DailyDetails(changed, table.signal);
  }

  /** @param {RaceView} view */
  share(view) {
    shareDialog(view, this.#details);
  }

  /** @param {RaceView} view */
  summary(view) {
    const { signal } = this.#table;
    // The streak is asked for once the race has counted the game.
    if (view.you?.outcome) this.#details.update(view);
    if (!this.#ticking) setTimeout(() => every(1000, this.#changed, signal));
    this.#ticking = true;
    return invitation(view, signal) ?? this.#resultAndNext(view);
  }

  /** @param {RaceView} view */
  #resultAndNext({ race, you }) {
    const { game, variant } = this.#table;
    const { streak, days_won: days = {} } = this.#details.profile ?? {};
    const closes = race.closes_at ?? 0;
    const open = now() < closes;
    const won = open ? (days[race.date ?? ""] ?? []) : [];
    const others = families().filter((family) => family !== variant.family || !open);
    const firstWin = game.outcome === "won" && Object.values(days).flat().length === 1;
    const measured = you?.outcome && comparison(race, you, this.#details.par);
    return h(
      "div",
      "tomorrow",
      measured && h("p", "strong", measured),
      h(
        "p",
        "",
        streak !== undefined &&
          h(
            "strong",
            "",
            icon("flame"),
            streak
              ? tPlural({ one: "{n}-day streak", other: "{n}-day streak" }, streak)
              : t("No streak yet"),
          ),
        h(
          "span",
          "muted",
          open
            ? t("Next daily: {when}", { when: appointment(closes) })
            : t("The next daily is ready"),
        ),
      ),
      h(
        "nav",
        { class: "buttons", "aria-label": t("Other dailies") },
        h("small", "muted", t("Today")),
        others.map((family) => {
          const done = levelsOf(family).find(({ id }) => won.includes(id));
          const id = family === variant.family ? variant.id : (done?.id ?? usualLevel(family));
          return button(family, `/daily/${id}`, {
            kind: "small ghostly",
            ...(done && {
              icon: "check",
              name: tContext("a daily that you have won", "{game}, won", { game: family }),
            }),
          });
        }),
      ),
      firstWin && h("a", { href: "/me#devices" }, t("Keep your streak safe on another device")),
    );
  }
}

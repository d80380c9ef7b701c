// The fields for a race's terms, which the forms for a race, a round and a league share.

import { variantChoice } from "../deal/variants.js";
import { span } from "../lib/format.js";
import { t } from "../lib/language.js";
import { choice, toggle } from "../ui/controls.js";

// Translators: Minutes, on a narrow button.
const LIMITS = Object.fromEntries([5, 10, 15, 30].map((n) => [n * 60_000, t("{n} min", { n })]));
// Translators: Seconds, on a narrow button.
const COUNTDOWNS = Object.fromEntries([3, 10, 30, 60].map((n) => [n * 1000, t("{n} s", { n })]));

export class TermFields {
  #terms;
  #ownClocks = false;
  /** The fields that mean nothing without a common start. */
  #common;

  /** @param {Partial<ListedRace> & {variant: string}} like the terms to begin with @param {(variant: string) => void} chosen */
  constructor(like, chosen) {
    const terms = {
      variant: like.variant,
      time_limit_ms: like.time_limit_ms ?? 900_000,
      countdown_ms: like.countdown_ms ?? 10_000,
      undo: like.undo ?? true,
      hints: like.hints ?? false,
      late: false,
      open: like.boards === "open",
    };
    this.#terms = terms;
    /** @param {Partial<typeof terms>} changes */
    const set = (changes) => Object.assign(terms, changes);
    /** A length from elsewhere, such as the command line, is offered too. @param {string} label @param {Record<number, string>} usual @param {"time_limit_ms" | "countdown_ms"} term */
    const length = (label, usual, term) =>
      choice(label, { [terms[term]]: span(terms[term]), ...usual }, String(terms[term]), (ms) =>
        set({ [term]: Number(ms) }),
      );

    /** @param {"open" | "hints" | "undo"} term @param {string} label */
    const flag = (term, label, note = "") =>
      toggle(label, note, terms[term], (on) => set({ [term]: on }));
    const countdown = length(t("Countdown"), COUNTDOWNS, "countdown_ms");
    const boards = flag("open", t("Open boards"), t("Anyone may see the cards"));
    const lateEntry = toggle(
      t("Late entry"),
      t("Join after the start; seals the boards"),
      false,
      (late) => {
        set({ late });
        Object.assign(boards.control ?? {}, { disabled: late, checked: terms.open && !late });
      },
    );
    this.#common = [countdown, lateEntry, boards];
    this.game = variantChoice(terms.variant, (variant) => {
      set({ variant });
      chosen(variant);
    });
    this.times = [length(t("Time limit"), LIMITS, "time_limit_ms"), countdown];
    this.switches = [
      flag("hints", t("Allow hints"), t("A win with one ranks below the rest")),
      flag("undo", t("Allow undo")),
      lateEntry,
      boards,
    ];
  }

  /** @param {boolean} own whether each entrant starts their own clock */
  set ownClocks(own) {
    this.#ownClocks = own;
    for (const field of this.#common) field.hidden = own;
  }

  /** As a request's fields. */
  get value() {
    const { countdown_ms, late, open, ...always } = this.#terms;
    if (this.#ownClocks) return always;
    return { ...always, countdown_ms, late, boards: open && !late ? "open" : "sealed" };
  }
}

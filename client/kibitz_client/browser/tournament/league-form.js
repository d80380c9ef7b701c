// The form that adds a series of rounds.

import { h, render } from "../lib/dom.js";
import { appointment } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { sha256 } from "../lib/sha256.js";
import { toast } from "../lib/toasts.js";
import { tournaments } from "../net/contests.js";
import { now } from "../net/link.js";
import { TermFields } from "../race/terms.js";
import { button, choice, errorText, textField } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { addRound, usualTerms } from "./round-form.js";
import {
  fromNow,
  LIMITS,
  localDate,
  localInstant,
  series,
  timeZone,
  whyNotAt,
} from "./schedule.js";

/** @import { Slot } from "./schedule.js" */

const PLAYED = { window: t("Any time, until the next"), live: t("Together, at a set time") };
const EVENING = "19:00";

/** @param {Slot} slot */
function dates(slot) {
  const { starts_at, closes_at } = fromNow(slot);
  if (!closes_at) return starts_at ? appointment(starts_at) : t("Now");
  const end = appointment(closes_at);
  // Translators: Each is a date with a time.
  return starts_at
    ? t("{start} to {end}", { start: appointment(starts_at), end })
    : t("Now to {end}", { end });
}

class LeagueForm {
  #days = 7;
  #windows = true;
  /** Whether the host has chosen the first date or time, which are then left alone. */
  #dated = false;
  /** @type {{done: number, all: number} | null} */
  #sending = null;
  #failure = "";
  #date = h("input", { type: "date", value: localDate(), min: localDate() });
  #time = h("input", { type: "time", value: "00:00" });
  #rounds = h("input", { type: "number", value: 8, min: 1, max: LIMITS.rounds });
  #preview = h("div", "stack");
  #problem = h("p", { class: "problem", role: "alert" });
  #progress = h("p", { class: "sending", role: "status" });
  #submit = h("div", "stack");
  #tournament;
  #terms;
  #fields;
  #close;
  #signal;

  /** @param {Tournament} tournament @param {() => void} close @param {AbortSignal} signal */
  constructor(tournament, close, signal) {
    this.#tournament = tournament;
    this.#close = close;
    this.#signal = signal;
    this.#terms = new TermFields(usualTerms(tournament), () => this.#draw());
    this.#terms.ownClocks = true;
    this.#fields = h(
      "fieldset",
      "fields stack",
      this.#terms.game,
      choice(
        tContext("how often a league has one", "A round"),
        { week: t("Every week"), day: t("Every day") },
        "week",
        (period) => this.#repeat(period === "week" ? 7 : 1),
      ),
      choice(
        tContext("the label of a choice of when they play", "Members play"),
        PLAYED,
        "window",
        (way) => this.#play(way === "window"),
      ),
      h(
        "div",
        "abreast",
        textField(t("First round"), this.#date),
        textField(tContext("the label of a time of day", "At"), this.#time),
        textField(t("Rounds"), this.#rounds),
      ),
      this.#preview,
      this.#terms.times,
      this.#terms.switches,
    );
    for (const field of [this.#date, this.#time, this.#rounds])
      field.oninput = () => {
        this.#dated ||= field !== this.#rounds;
        this.#failure = "";
        this.#draw();
      };
    this.parts = [this.#fields, h("div", "foot", this.#problem, this.#progress, this.#submit)];
    const changed = (/** @type {TournamentView} */ view) => {
      this.#tournament = view.tournament;
      this.#draw();
    };
    tournaments.follow(tournament.id, 0, { changed, failed: close }, signal);
    this.#draw();
  }

  /** @param {number} days */
  #repeat(days) {
    this.#days = days;
    if (this.#rounds.value === this.#rounds.defaultValue) {
      this.#rounds.defaultValue = days === 1 ? "7" : "8";
      this.#rounds.value = this.#rounds.defaultValue;
    }
    this.#draw();
  }

  /** @param {boolean} windows */
  #play(windows) {
    this.#windows = windows;
    this.#terms.ownClocks = windows;
    if (!this.#dated) {
      const tooLate = !windows && localInstant(localDate(), EVENING) < now();
      this.#date.value = localDate(tooLate ? 1 : 0);
      this.#time.value = windows ? "00:00" : EVENING;
    }
    this.#draw();
  }

  #slots() {
    return series({
      date: this.#date.value,
      time: this.#time.value,
      days: this.#days,
      rounds: this.#rounds.validity.valid ? Number(this.#rounds.value) : 0,
      windows: this.#windows,
    });
  }

  /** Whether an earlier try, perhaps in another tab, made this round. @param {Slot} slot */
  #exists({ starts_at, closes_at }) {
    return this.#tournament.rounds.some(
      (race) =>
        race.state !== "cancelled" &&
        race.variant === this.#terms.value.variant &&
        race.closes_at === closes_at &&
        (closes_at !== null || race.starts_at === starts_at),
    );
  }

  #draw() {
    const slots = this.#slots();
    const wanted = slots.filter((slot) => !this.#exists(slot));
    const why = slots.length ? whyNotAt(wanted) : t("Choose from 1 to {rounds} rounds.", LIMITS);
    const sending = this.#sending;
    const room = Math.max(0, LIMITS.rounds - this.#tournament.rounds.length);
    const crowded =
      wanted.length > room &&
      tPlural(
        {
          one: "A tournament has at most {rounds} rounds, so there is room for only {n} more.",
          other: "A tournament has at most {rounds} rounds, so there is room for only {n} more.",
        },
        room,
        LIMITS,
      );
    const line = (/** @type {Slot} */ slot) =>
      h(
        "li",
        "",
        dates(slot),
        !wanted.includes(slot) && [
          " ",
          h("span", "tag", tContext("a round that exists already", "Added")),
        ],
      );
    this.#fields.disabled = Boolean(sending);
    render(
      this.#preview,
      h(
        "ol",
        { class: "inset dates", "aria-label": t("Dates"), tabindex: 0 },
        slots.filter(({ starts_at }) => !Number.isNaN(starts_at)).map(line),
      ),
      h(
        "small",
        "muted",
        t("Times are in your time zone, {zone}, and keep to its clock changes.", {
          zone: timeZone(),
        }),
        " ",
        t(
          "Rounds can be set up to {days} days ahead, and a tournament has at most {rounds}.",
          LIMITS,
        ),
      ),
    );
    render(this.#problem, !sending && (why || this.#failure || crowded));
    render(
      this.#progress,
      sending && [
        t("Proving deal {number} of {all}. Keep this open.", {
          number: sending.done + 1,
          all: sending.all,
        }),
        h("progress", { max: sending.all, value: sending.done, "aria-label": t("Rounds added") }),
      ],
    );
    const label = sending
      ? t("Adding…")
      : tPlural({ one: "Add {n} round", other: "Add {n} rounds" }, wanted.length);
    // It isn't awaited, since a busy button's toast would cover the form's own progress.
    const send = () => void (this.#sending || this.#send(wanted));
    render(
      this.#submit,
      button(label, send, {
        kind: "primary large",
        disabled: !sending && Boolean(why || !wanted.length),
      }),
    );
  }

  /** @param {Slot[]} slots */
  async #send(slots) {
    const { id, rounds } = this.#tournament;
    const terms = this.#terms.value;
    const cancelled = rounds.filter(({ state }) => state === "cancelled").length;
    try {
      for (const [done, slot] of slots.entries()) {
        this.#sending = { done, all: slots.length };
        this.#draw();
        // The same round has the same key after a reload too, unless one has been cancelled since.
        const key = sha256(JSON.stringify([id, terms.variant, slot, cancelled]));
        await addRound(id, () => ({ ...terms, ...fromNow(slot), key }), this.#signal);
      }
      this.#close();
      toast(tPlural({ one: "Added {n} round.", other: "Added {n} rounds." }, slots.length));
    } catch (error) {
      [this.#sending, this.#failure] = [null, errorText(error)];
      this.#draw();
    }
    tournaments.refresh(id);
  }
}

/** @param {Tournament} tournament */
export function leagueDialog(tournament) {
  dialog(t("Set up a league"), (close, signal) => new LeagueForm(tournament, close, signal).parts);
}

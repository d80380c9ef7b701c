// The form that adds one round.

import { DealField } from "../deal/supplied.js";
import { favourite } from "../deal/variants.js";
import { h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { randomKey } from "../lib/random.js";
import { races, tournaments } from "../net/contests.js";
import { keepTrying, send } from "../net/link.js";
import { TermFields } from "../race/terms.js";
import { choice, textField } from "../ui/controls.js";
import { dialog, submitButton } from "../ui/dialog.js";
import { fromNow, localDate, timeZone, whyNotAt } from "./schedule.js";

const WAYS = {
  host: t("When I say"),
  timed: t("At a set time"),
  window: t("Any time, until a deadline"),
};

/**
 * @param {string} tournament
 * @param {() => {key: string}} fields called for each attempt, since proving a deal may take so long that a time in them passes
 * @param {AbortSignal} signal
 */
export async function addRound(tournament, fields, signal) {
  await keepTrying(async () => {
    const { race } = await send("tournament.round", { tournament, ...fields() });
    races.release(race.id);
  }, signal);
}

/** A new round is like the one before it. @param {Tournament} tournament */
export function usualTerms({ rounds }) {
  return rounds.at(-1) ?? { variant: favourite() };
}

/** @param {Tournament} tournament */
export function roundDialog(tournament) {
  let way = "host";
  const key = randomKey();
  const like = usualTerms(tournament);
  const deal = new DealField(like.variant);
  const terms = new TermFields(like, (variant) => deal.offer(variant));
  const [starts, opens, closes] = [`${localDate(1)}T19:00`, "", `${localDate(7)}T19:00`].map(
    (value) => h("input", { type: "datetime-local", value, oninput: () => render(problem) }),
  );
  const [when, problem] = [h("div", "stack"), h("p", { class: "problem", role: "alert" })];

  /** @param {string} chosen */
  function choose(chosen) {
    way = chosen;
    terms.ownClocks = way === "window";
    const zone = t("Times are in your time zone, {zone}.", { zone: timeZone() });
    const note = (/** @type {string} */ words) => h("p", "muted", words);
    /** @type {Record<string, HTMLElement[]>} */
    const fields = {
      host: [note(t("Everyone plays at once. It lapses unless you start it within a day."))],
      timed: [
        textField(tContext("the label of a round's date and time", "Starts"), starts),
        note(`${t("Everyone plays at once.")} ${zone}`),
      ],
      window: [
        textField(t("Opens (leave empty to open at once)"), opens),
        textField(tContext("the label of a round's date and time", "Closes"), closes),
        note(`${t("Each member plays once, on their own clock.")} ${zone}`),
      ],
    };
    when.replaceChildren(...fields[way]);
    render(problem);
  }

  function slot() {
    const read = (/** @type {HTMLInputElement} */ { value }) => new Date(value).getTime();
    if (way !== "window")
      return { starts_at: way === "timed" ? read(starts) : null, closes_at: null };
    return { starts_at: opens.value ? read(opens) : null, closes_at: read(closes) };
  }

  /** @param {() => void} close @param {AbortSignal} signal */
  async function add(close, signal) {
    const [times, chosen] = [slot(), terms.value];
    const why = whyNotAt([times]);
    render(problem, why);
    if (why) return problem.scrollIntoView({ block: "center" });
    await deal.submit(async (supplied) => {
      await addRound(
        tournament.id,
        () => ({ ...chosen, ...supplied, ...fromNow(times), key }),
        signal,
      );
      tournaments.refresh(tournament.id);
      close();
    });
  }

  choose(way);
  dialog(t("Round {number}", { number: tournament.rounds.length + 1 }), (close, signal) => [
    terms.game,
    choice(t("When it is played"), WAYS, way, choose),
    h("div", "", when, problem),
    ...terms.times,
    ...terms.switches,
    deal.element,
    submitButton(t("Add round"), () => add(close, signal)),
  ]);
}

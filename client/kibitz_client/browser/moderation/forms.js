// The dialogs in which a moderator acts. Each names its target, since a list may move under a thumb.

import { h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { get } from "../net/api.js";
import { ask, keepTrying, send } from "../net/link.js";
import { button, errorText, textField, toggle } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { acted, showDone, undo } from "./acting.js";
import { actionWords } from "./parts.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * A refusal is shown in the form, which keeps what was typed.
 * @param {{question: string, target: Child | Child[], effect: string, field?: HTMLElement, verb: string, kind?: string}} words
 * @param {(signal: AbortSignal) => Promise<Moderated>} run
 */
function form({ question, target, effect, field, verb, kind = "primary" }, run) {
  const problem = h("p", { class: "problem", role: "alert" });
  dialog(question, (close, signal) => {
    async function submit() {
      render(problem);
      try {
        const done = await run(signal);
        close();
        showDone(done);
      } catch (error) {
        render(problem, errorText(error));
        field?.querySelector("input")?.focus();
        acted.emit();
      }
    }
    return [
      h("p", "inset acted-on", target),
      h("p", "", effect),
      h("div", "", field, problem),
      h("div", "buttons end", button(t("Not now"), close), button(verb, submit, { kind })),
    ];
  });
}

/** @param {string | null} words */
function quoted(words) {
  return h("bdi", "strong", words ?? t("No title"));
}

/**
 * Replace words only if they are still those that the form shows. Otherwise the words that another
 * moderator has just chosen would be taken away too, as would our own after a lost reply.
 * @param {HTMLElement} shown
 * @param {(signal: AbortSignal) => Promise<string | null>} read gives the words as they are now
 * @param {() => Promise<Moderated>} replace
 */
function unlessChanged(shown, read, replace) {
  return (/** @type {AbortSignal} */ signal) =>
    keepTrying(async () => {
      const { textContent: latest } = quoted(await read(signal));
      if (latest === shown.textContent) return replace();
      render(shown, latest);
      throw new Error(
        t("These words have just changed, and now read as above. Go on only if they must go too."),
      );
    }, signal);
}

/** @param {Player} player */
export function renameDialog({ id, name }) {
  const [shown, input] = [quoted(name), h("input", { autocomplete: "off", maxlength: 300 })];
  /** @param {AbortSignal} signal */
  const read = async (signal) =>
    /** @type {PlayerFile} */ (await get(`/mod/players/${id}`, signal)).player.name;
  form(
    {
      question: t("Rename this player?"),
      target: shown,
      effect: t("They are told, and can't use this name again."),
      field: textField(t("New name (leave it empty for a made-up one)"), input),
      verb: t("Rename"),
    },
    unlessChanged(shown, read, () =>
      send("mod.rename", { player: id, name: input.value.trim() || null }),
    ),
  );
}

/** @param {{race?: string | null, tournament?: string | null, words: string | null}} titled @param {boolean} [hidden] whether a ban hides the title, so that it can't be read again */
export function retitleDialog({ race, tournament, words }, hidden = false) {
  const [shown, input] = [quoted(words), h("input", { autocomplete: "off", maxlength: 300 })];
  /** @param {AbortSignal} signal */
  async function read(signal) {
    if (hidden) return words;
    if (race)
      return /** @type {RacePage} */ (await get(`/races/${race}?limit=0`, signal)).race.title;
    /** @type {TournamentPage} */
    const page = await get(`/tournaments/${tournament}?limit=0`, signal);
    return page.tournament.title;
  }
  form(
    {
      question: t("Replace this title?"),
      target: shown,
      effect: t(
        "It changes wherever its author has used it. They are told, and can't use it again.",
      ),
      field: textField(t("New title (leave it empty for none)"), input),
      verb: tContext("give a race another title", "Retitle"),
    },
    unlessChanged(shown, read, () =>
      send("mod.retitle", { contest: race ?? tournament, title: input.value.trim() || null }),
    ),
  );
}

/** @param {Player} player @param {string} game @param {string} result in words */
export function disqualifyDialog(player, game, result) {
  form(
    {
      question: t("Disqualify this result?"),
      target: [quoted(player.name), h("br"), result],
      effect: t("It leaves the standings and their statistics, and they are told."),
      verb: t("Disqualify"),
      kind: "danger",
    },
    (signal) => ask("mod.disqualify", { game }, signal),
  );
}

/** @param {Player} player */
export function banDialog({ id, name }) {
  let disqualify = false;
  form(
    {
      question: t("Ban this player?"),
      target: quoted(name),
      effect: t(
        "They are signed out, their name and titles are hidden, and they leave their races and tournaments. Lifting the ban doesn't give those places back.",
      ),
      field: toggle(t("And disqualify all their results"), t("For cheating"), false, (on) => {
        disqualify = on;
      }),
      verb: tContext("a verb: a player", "Ban"),
      kind: "danger",
    },
    (signal) => ask("mod.ban", { player: id, disqualify }, signal),
  );
}

/** @param {Player} player one who is banned already */
export function disqualifyAllDialog({ id, name }) {
  form(
    {
      question: t("Disqualify all their results?"),
      target: quoted(name),
      effect: t("They stay banned, and each of their results in a race leaves its standings."),
      verb: t("Disqualify all"),
      kind: "danger",
    },
    (signal) => ask("mod.ban", { player: id, disqualify: true }, signal),
  );
}

/** @param {Case} reports */
export function dismissDialog({ player, reason }) {
  form(
    {
      question: t("Dismiss these reports?"),
      target: quoted(player.name),
      effect: t("Nothing happens to the player, and the same people can't report this again."),
      verb: tContext("reject reports", "Dismiss"),
    },
    (signal) => ask("mod.dismiss", { player: player.id, reason }, signal),
  );
}

/** @param {Action} action */
export function undoDialog(action) {
  form(
    {
      question: t("Undo this?"),
      target: actionWords(action),
      effect: t("Any reports that it closed are opened again."),
      verb: tContext("a moderator's action", "Undo"),
    },
    (signal) => undo([action], signal),
  );
}

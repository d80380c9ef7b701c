// Starting games.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { randomKey } from "../lib/random.js";
import { later, within } from "../lib/signals.js";
import { choose, savedSettings } from "../lib/storage.js";
import { narrowest } from "../net/audience.js";
import { sendAndForget, state } from "../net/link.js";
import { askAsPlayer, readAudience } from "../net/session.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { go } from "../ui/router.js";
import { rememberLevel } from "./variants.js";

const PROVING_MS = 1200;

/** @type {Game | null} */
let justDealt = null;

/** Go to a game that is already here, so that its page needn't wait for the server. @param {Game} game @param {"push" | "replace"} [how] */
export function openGame(game, how) {
  justDealt = game;
  go(`/game/${game.id}`, how);
}

/** The game that `openGame` left for this page, if any. @param {string} id */
export function takeOpenedGame(id) {
  const game = justDealt;
  justDealt = null;
  return game?.id === id ? game : null;
}

/** @param {object} terms @param {AbortSignal} signal */
async function start(terms, signal) {
  return (await askAsPlayer("start", { ...terms, key: randomKey() }, signal)).game;
}

/**
 * The server may have no proven deal ready. Then the player may wait, take any deal, or give up.
 * @param {object} terms
 * @param {AbortSignal} signal
 * @returns {Promise<Game | null>}
 */
async function startWinnable(terms, signal) {
  const waiting = within(signal);
  const key = randomKey();
  /** With one key, at most one of the two requests makes a game. @param {boolean} winnable */
  const deal = async (winnable) =>
    (await askAsPlayer("start", { ...terms, winnable, key }, waiting.signal)).game;
  /** @type {Promise<Game | null>} */
  const impatient = new Promise((resolve) => {
    function offer() {
      if (state.value !== "online") return later(PROVING_MS, offer, waiting.signal);
      dialog(t("Finding a winnable deal…"), (close, open) => {
        waiting.signal.addEventListener("abort", close);
        open.addEventListener("abort", () => resolve(null));
        return [
          h("p", "", t("Your game starts as soon as a solver has won one.")),
          button(t("Deal any shuffle now"), () => deal(false).then(resolve), { kind: "primary" }),
        ];
      });
    }
    later(PROVING_MS, offer, waiting.signal);
  });
  return Promise.race([deal(true), impatient]).finally(() => waiting.abort());
}

/**
 * Deal on the player's usual terms. The server applies their choice of who may watch. Gives whether
 * a game was dealt.
 * @param {string} variant
 * @param {AbortSignal} signal
 * @param {Game} [abandoned] resigned once the new game is dealt
 * @param {{proven?: boolean, deal?: string, number?: number, audience?: string}} [unusual] terms for this game
 */
export async function play(variant, signal, abandoned, unusual) {
  const { undo, proven: usually } = savedSettings();
  const { proven, ...terms } = { variant, undo, proven: usually, ...unusual };
  const supplied = "deal" in terms || "number" in terms;
  const game = await (proven && !supplied ? startWinnable : start)(terms, signal);
  if (!game) return false;
  choose({ variant });
  rememberLevel(variant);
  if (abandoned) sendAndForget("resign", { game: abandoned.id });
  openGame(game);
  return true;
}

/**
 * Start a game on a known deal. Its audience is the narrower of the source's and the player's usual
 * one.
 * @param {{variant: string, audience: string}} source a game or a race
 * @param {{deal: string, moves?: string, undo?: boolean}} terms
 * @param {AbortSignal} signal
 */
export async function startPractice({ variant, audience }, terms, signal) {
  const allowed = audience === "public" ? null : narrowest(audience, await readAudience(signal));
  return start({ ...terms, variant, audience: allowed }, signal);
}

/**
 * Play a known deal.
 * @param {{variant: string, audience: string}} source a game or a race
 * @param {Reveal} reveal
 * @param {AbortSignal} signal
 * @param {string} [moves] to start after
 */
export async function practise(source, { deal }, signal, moves) {
  openGame(await startPractice(source, { deal, moves: moves || undefined }, signal));
}

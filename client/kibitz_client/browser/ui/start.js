// Starting games.

import { h } from "../lib/dom.js";
import { randomKey } from "../lib/random.js";
import { choose, settings } from "../lib/storage.js";
import { tell } from "../net/link.js";
import { askAsPlayer } from "../net/session.js";
import { button, choice, toggle } from "./controls.js";
import { dialog } from "./dialog.js";
import { favourite, levelsOf, rememberLevel, variantChoice } from "./games.js";
import { go } from "./router.js";
import { DealField } from "./supplying.js";

/** @type {Game | null} */
let handed = null;

/** Go to a game that is already here, so that its page needn't wait for the server. @param {Game} game @param {"push" | "replace"} [how] */
export function sitDown(game, how) {
  handed = game;
  go(`/game/${game.id}`, how);
}

/** The game that `sitDown` left for this page, if any. @param {string} id */
export function takeHanded(id) {
  const game = handed;
  handed = null;
  return game?.id === id ? game : null;
}

/** @param {object} terms @param {AbortSignal} signal */
async function start(terms, signal) {
  return (await askAsPlayer("start", { ...terms, key: randomKey() }, signal)).game;
}

/** Deal on the player's usual terms. @param {string} variant @param {AbortSignal} signal @param {Game} [abandoned] resigned once the new game is dealt @param {object} [supplied] the fields that name a deal */
export async function play(variant, signal, abandoned, supplied) {
  choose({ variant });
  rememberLevel(variant);
  const { winnable, undo, audience } = settings.value;
  const game = await start({ variant, undo, audience, ...(supplied ?? { winnable }) }, signal);
  if (abandoned) tell("resign", { game: abandoned.id });
  sitDown(game);
}

/** Deal a game, asking its level first if it has several. @param {string} family @param {AbortSignal} signal */
export function playFamily(family, signal) {
  const levels = levelsOf(family);
  if (levels.length === 1) return play(levels[0].id, signal);
  dialog(`Play ${family}`, (_, open) =>
    levels.map(({ id, name, level }) =>
      button(level ?? name, () => play(id, open), { kind: "large" }),
    ),
  );
}

/**
 * Play a known deal, in private if it comes from a private game.
 * @param {{variant: string, audience: string}} source a game or a race
 * @param {Reveal} reveal
 * @param {AbortSignal} signal
 * @param {string} [moves] to start after
 */
export async function practise({ variant, audience }, { deal }, signal, moves) {
  const terms = { variant, deal, audience: audience === "nobody" ? audience : "link" };
  sitDown(await start({ ...terms, moves: moves || undefined }, signal));
}

/** @param {Game} [current] the player's game on this page */
export function newGameDialog(current) {
  let variant = current?.variant ?? favourite();
  const { winnable, undo, audience } = settings.value;
  const abandoned = current && !current.outcome && !current.race ? current : undefined;
  const deal = new DealField(variant);
  dialog("New game", (_, signal) => [
    variantChoice(variant, (value) => {
      variant = value;
      deal.offer(value);
    }),
    deal.element,
    choice(
      "Who may watch",
      { public: "Anyone", link: "With the link", nobody: "Nobody" },
      audience,
      (value) => choose({ audience: value }),
    ),
    toggle("Winnable deal", "A solver has already won it", winnable, (value) =>
      choose({ winnable: value }),
    ),
    toggle("Allow undo", "", undo, (value) => choose({ undo: value })),
    abandoned && h("p", "muted", "Dealing resigns the game on the table."),
    current?.race &&
      !current.outcome &&
      h("p", "warning", "Your race game isn't paused: its clock runs on while you play another."),
    h(
      "div",
      "foot",
      button("Deal", () => deal.submit((supplied) => play(variant, signal, abandoned, supplied)), {
        kind: "primary large",
      }),
    ),
  ]);
}

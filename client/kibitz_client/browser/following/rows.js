// A list of players, each with a button to follow them or to stop.

import { h, render } from "../lib/dom.js";
import { moment } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { get, variantName } from "../net/api.js";
import { button } from "../ui/controls.js";
import { nameOf, spokenName } from "../ui/names.js";
import { linkRow } from "../ui/parts.js";
import { followButton } from "./button.js";
import { watchFollowed } from "./list.js";
import { toldApart } from "./namesakes.js";
import { channelAddress, playingNote } from "./playing.js";

/** Each namesake's latest game takes a request, so only this many of a list get one. */
const NAMESAKES_DESCRIBED = 20;

export class PlayerRows {
  element = h("ul", "player-rows");
  /** @type {Playing[]} */
  #shown = [];
  /** A line about the latest game of each namesake on show, by id. It is empty until it comes. @type {Map<string, string>} */
  #latest = new Map();
  #signal;
  #pressed;

  /** @param {AbortSignal} signal @param {(player: Player) => void} [pressed] told of a press on a row's button */
  constructor(signal, pressed) {
    this.#signal = signal;
    this.#pressed = pressed;
    watchFollowed(() => this.#draw(), signal);
  }

  /** @param {Playing[]} all */
  show(all) {
    this.#shown = all;
    const players = all.map(({ player }) => player);
    const alike = players.filter((player) => toldApart(player, players).namesake);
    const before = this.#latest;
    this.#latest = new Map();
    for (const { id } of alike.slice(0, NAMESAKES_DESCRIBED)) {
      this.#latest.set(id, before.get(id) ?? "");
      if (!before.has(id)) this.#describe(id).catch(() => {}); // Their code still tells them apart.
    }
    this.#draw();
  }

  /** @param {string} id */
  async #describe(id) {
    /** @type {{games: GameSummary[]}} */
    const { games } = await get(`/players/${id}/games?limit=1`, this.#signal);
    if (!games.length || !this.#latest.has(id)) return;
    const [{ variant, started_at }] = games;
    this.#latest.set(
      id,
      t("Played {game} on {when}", { game: variantName(variant), when: moment(started_at) }),
    );
    this.#draw();
  }

  #draw() {
    const players = this.#shown.map(({ player }) => player);
    const rows = this.#shown.map((playing) => {
      const { player, game } = playing;
      const entrant = toldApart(player, players);
      const name = spokenName(entrant);
      const note = game ? playingNote(playing) : this.#latest.get(player.id);
      const watch = {
        icon: /** @type {const} */ ("eye"),
        kind: "bare",
        name: t("Watch {name}", { name }),
      };
      return h(
        "li",
        "",
        linkRow(`/player/${player.id}`, nameOf(player, entrant), [note]),
        // It is always there, so that the button after it keeps the focus as a game begins.
        h(
          "span",
          "",
          game &&
            button(
              tContext("a button that leads to a live game", "Watch"),
              channelAddress(player),
              watch,
            ),
        ),
        followButton(player, { kind: "small", name, pressed: () => this.#pressed?.(player) }),
      );
    });
    render(this.element, rows);
  }
}

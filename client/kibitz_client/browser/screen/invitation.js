// The QR code and the link by which people in the room join.

import { h } from "../lib/dom.js";
import { now, state } from "../net/link.js";
import { onlyHere, qrCode } from "../ui/qr.js";

/** @import { Scene } from "./scenes.js" */

/** The page at which somebody new can join, if there is one. @param {Scene} scene */
function pathToJoin({ series, view }) {
  if (series) return !series.tournament.locked && `/tournament/${series.tournament.id}`;
  if (!view || view.race.locked) return false;
  const { id, state: stage, late, closes_at: closes, tournament } = view.race;
  // Only members may join a round, and only the tournament's own screen knows if it is locked.
  const open = !tournament && (closes ? now() < closes : stage === "open" || late);
  return open && `/race/${id}`;
}

/** @param {string} path */
function card(path) {
  const parts = (location.host + path).split(/(?<=\/)/);
  return [
    qrCode(location.origin + path),
    h("h2", "", "Scan to join"),
    h(
      "p",
      "address",
      parts.map((part) => h("span", "", part)),
    ),
    onlyHere()
      ? h(
          "p",
          "caution",
          "This link works only on this computer. Open the screen at its network address.",
        )
      : "",
  ];
}

export class Invitation {
  element = h("div", "screen-invitation");
  /** @type {string | false} */
  #path = false;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    // A picture that was asked for during an outage stays broken.
    state.listen((link) => link === "online" && this.#draw(), signal);
  }

  /** @param {Scene} scene */
  show(scene) {
    const path = pathToJoin(scene);
    if (path === this.#path) return;
    this.#path = path;
    this.#draw();
  }

  #draw() {
    this.element.replaceChildren(...(this.#path ? card(this.#path) : []));
  }
}

// The QR code and the link by which people in the room join.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { linkTo, shortLinkTo } from "../lib/site.js";
import { state } from "../net/link.js";
import { isOpenToJoin } from "../race/words.js";
import { isLocalAddress, qrCode } from "../ui/qr.js";

/** @import { Scene } from "./scenes.js" */

/** The page at which somebody new can join, if there is one. @param {Scene} scene */
function pathToJoin({ tournamentView, view }) {
  if (tournamentView)
    return !tournamentView.tournament.locked && `/tournament/${tournamentView.tournament.id}`;
  const race = view?.race;
  // Only members may join a round, and its own screen can't tell whether the tournament is locked.
  if (!race || race.locked || race.tournament) return false;
  return isOpenToJoin(race) && `/race/${race.id}`;
}

/** @param {string} path */
function card(path) {
  // A long address breaks after a slash.
  const parts = shortLinkTo(path).match(/[^/]+\/?/g) ?? [];
  return [
    qrCode(linkTo(path)),
    h("h2", "", t("Scan to join")),
    h(
      "p",
      "address",
      parts.map((part) => h("span", "", part)),
    ),
    isLocalAddress()
      ? h(
          "p",
          "caution",
          t("This link works only on this computer. Open the screen at its network address."),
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

// The list of notices, in a dialog.

import { h, render } from "../lib/dom.js";
import { appointment } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { every } from "../lib/signals.js";
import { variantName } from "../net/api.js";
import { now } from "../net/link.js";
import { dialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { linkRow } from "../ui/parts.js";
import { address, age, ratingNote, sentence, subject } from "./words.js";

/** @import { Unread } from "./unread.js" */

const LISTED = 50;
const REDRAW_MS = 30_000;

/** A notice's sentence and its subject, as elements. `bdi` keeps a right-to-left name from reordering the words around it. @param {Notice} notice */
export function wording(notice) {
  const name = h("bdi", "", notice.name ?? t("Somebody"));
  const title = subject(notice, variantName(notice.variant ?? ""));
  return { what: h("span", "", sentence(notice, name)), where: title && h("bdi", "", title) };
}

/** @param {Notice} notice @param {boolean} fresh */
function row(notice, fresh) {
  const { what, where } = wording(notice);
  const when = h(
    "time",
    { datetime: new Date(notice.at).toISOString(), title: appointment(notice.at) },
    age(now() - notice.at),
  );
  const end = [
    fresh && h("span", "tag open", tContext("an unread notice", "New")),
    icon("forward"),
  ];
  return linkRow(address(notice), what, [where, ratingNote(notice), when], ...end);
}

export class NoticeList {
  /** The server forgets a notice once it is read. These are kept, newest first, so that the player can follow one and come back for the next. @type {Notice[]} */
  listed = [];
  #unread;

  /** @param {Unread} unread */
  constructor(unread) {
    this.#unread = unread;
  }

  /** Whatever the open list shows is read, including notices that arrive meanwhile. */
  open() {
    const rows = h("div", "rows notices");
    /** @type {WeakSet<Notice>} */
    const fresh = new WeakSet();
    const draw = () => {
      const unread = document.hidden ? [] : this.#unread.value;
      for (const notice of unread) fresh.add(notice);
      this.listed = [...[...unread].reverse(), ...this.listed].slice(0, LISTED);
      this.#unread.markRead(unread);
      render(
        rows,
        this.listed.map((notice) => row(notice, fresh.has(notice))),
      );
    };
    dialog(t("Notices"), (_, signal) => {
      this.#unread.listen(draw, signal);
      document.addEventListener("visibilitychange", draw, { signal });
      every(REDRAW_MS, draw, signal);
      return [rows];
    });
  }
}

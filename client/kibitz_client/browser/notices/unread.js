// Which of the player's notices have yet to be read, in any tab or on any device.
//
// The server can only forget a notice together with all the older ones. So each one that is read is
// marked in this browser's storage, where the other tabs see it too, and the server is told as far
// as the oldest that is still unread.

import { Value } from "../lib/signals.js";
import { recall, remember } from "../lib/storage.js";
import { sendAndForget, state } from "../net/link.js";
import { me } from "../net/session.js";

/** @import { Topic } from "../lib/signals.js" */
/** @typedef {{stored: Value<Notice[]>, arrived: Topic<Notice>, askAgain: () => void}} Watch */

/** Twice as many as the server keeps, so that a mark outlasts its notice in every tab. */
const MARKS_KEPT = 100;
const [ASK_EVERY_MS, LEAST_GAP_MS] = [60_000, 2000];

/** An id alone won't do: players share ids, and a server restored from a backup uses them again. @param {Notice} notice */
function markOf({ id, at }) {
  return `${me.value?.id}:${id}:${at}`;
}

function savedMarks() {
  return recall("noticesRead")?.split(" ") ?? [];
}

/** Its value is the unread notices, oldest first. @extends {Value<Notice[]>} */
export class Unread extends Value {
  #watch;
  /** The latest notice that the server has been told to forget. @type {Notice | undefined} */
  #told;
  #askTimer = 0;
  #askedAt = -LEAST_GAP_MS;

  /** @param {Watch} watch */
  constructor(watch) {
    super([]);
    this.#watch = watch;
    watch.stored.follow(() => {
      this.#tellServer();
      this.#update();
    });
    addEventListener("storage", ({ key }) => key === "kibitz.noticesRead" && this.#update());
    addEventListener("focus", () => this.#askSoon());
    document.addEventListener("visibilitychange", () => this.#askSoon());
    setInterval(() => this.#askSoon(), ASK_EVERY_MS);
  }

  /** @param {Notice[]} notices */
  markRead(notices) {
    if (!notices.length) return;
    const marks = new Set([...savedMarks(), ...notices.map(markOf)]);
    remember("noticesRead", [...marks].slice(-MARKS_KEPT).join(" "));
    this.#tellServer();
    this.#update();
  }

  #find() {
    const marks = savedMarks();
    return this.#watch.stored.value.filter((notice) => !marks.includes(markOf(notice)));
  }

  #update() {
    this.set(this.#find());
  }

  /** If this is lost, the server sends new copies of the notices after reconnecting, and is told again. */
  #tellServer() {
    const oldestUnread = this.#find()[0]?.id ?? Infinity;
    const last = this.#watch.stored.value.findLast(({ id }) => id < oldestUnread);
    if (!last || last === this.#told || state.value !== "online") return;
    this.#told = last;
    sendAndForget("notices.read", { until: last.id });
  }

  /** The server doesn't say when another device reads them, so ask for as long as some are unread. */
  #askSoon() {
    if (!this.value.length) return;
    const ask = () => {
      this.#askedAt = performance.now();
      this.#watch.askAgain();
    };
    clearTimeout(this.#askTimer);
    this.#askTimer = setTimeout(ask, this.#askedAt + LEAST_GAP_MS - performance.now());
  }
}

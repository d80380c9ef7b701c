// The dialog in which a host names co-hosts, and takes that back.

import { h, render } from "../lib/dom.js";
import { locale, t, tContext } from "../lib/language.js";
import { get } from "../net/api.js";
import { contestOf } from "../net/contests.js";
import { isMe } from "../net/session.js";
import { button, pageButton } from "../ui/controls.js";
import { confirm, dialog } from "../ui/dialog.js";
import { nameOf, spokenName } from "../ui/names.js";
import { dotted } from "../ui/parts.js";
import { CohostNames } from "./cohost-names.js";
import { hasHostPowers, roleIn } from "./roles.js";
import { roleName } from "./words.js";

/** @import { AnyContests } from "../net/contests.js" */
/** @import { Named } from "./cohost-names.js" */

const MOST = 5;
/** The most rows that the server keeps live. */
const PAGE = 100;
const POWERS = t(
  "A co-host can do all that the host can, except remove the host. You can name up to {most} of those who have joined.",
  { most: MOST },
);
const { compare } = new Intl.Collator(locale);

class CohostList {
  element = h("div", "stack");
  /** @type {Race | Tournament | null} */
  #contest = null;
  /** The co-hosts as the dialog opened. They stay at the top, so that no press moves a row. @type {string[] | undefined} */
  #first;
  /** Those of them whose names are known. @type {Map<string, Named>} */
  #pinned = new Map();
  #offset = 0;
  /** A page other than the live first one. @type {Race | Tournament | null} */
  #fetched = null;
  #contests;
  #names;
  #signal;

  /** @param {AnyContests} contests @param {AbortSignal} signal */
  constructor(contests, signal) {
    this.#contests = contests;
    this.#signal = signal;
    this.#names = new CohostNames(() => this.#draw(), signal);
  }

  /** @param {Race | Tournament} contest */
  show(contest) {
    this.#contest = contest;
    this.#first ??= contest.cohosts;
    this.#draw();
  }

  /** @param {string} id @param {number} offset */
  async #turn(id, offset) {
    const path = `/${this.#contests.kind}s/${id}?offset=${offset}&limit=${PAGE}`;
    /** @type {RacePage | TournamentPage | null} */
    const page = offset ? await get(path, this.#signal) : null;
    this.#offset = offset;
    this.#fetched = page && ("race" in page ? page.race : page.tournament);
    this.#draw();
  }

  #draw() {
    const contest = this.#contest;
    if (!contest) return;
    const { ranked } = contest;
    const cohosts = this.#names.of(contest);
    for (const one of cohosts)
      if (this.#first?.includes(one.player.id)) this.#pinned.set(one.player.id, one);
    const joined = (this.#fetched ?? contest).standings.filter(
      (one) => !("left" in one && one.left),
    );
    const others = new Map([...cohosts, ...joined].map((one) => [one.player.id, one]));
    // They are in order of name, since ranks change under the host's finger during a race.
    const rest = [...others.values()]
      .filter(({ player }) => !this.#pinned.has(player.id) && roleIn(contest, player.id) !== "host")
      .sort((a, b) => compare(spokenName(a), spokenName(b)));
    // Of a list with several pages, only the server knows who has left.
    const hasLeft = (/** @type {Named} */ { player }) =>
      ranked <= PAGE && !joined.some((one) => one.player.id === player.id);
    const rows = [...this.#pinned.values(), ...rest].map((one) =>
      this.#row(contest, one, hasLeft(one)),
    );
    render(
      this.element,
      (ranked > PAGE || this.#offset > 0) && this.#pager(contest),
      h("ul", "rows whole-names", rows),
      h(
        "p",
        { class: "muted", role: "status" },
        !rows.length && t("Nobody else has joined yet."),
        contest.cohosts.length >= MOST && t("To name another co-host, first take one back."),
      ),
    );
  }

  /** It is above the list, so that a new page is seen from its top. @param {Race | Tournament} contest */
  #pager({ id, ranked }) {
    const from = this.#offset;
    const [page, pages] = [from / PAGE + 1, Math.ceil(Math.max(ranked, from + 1) / PAGE)];
    const where = t(
      "Page {page} of {pages}. Each goes from A to Z, so look for a name on every page.",
      { page, pages },
    );
    return h(
      "div",
      "stack",
      h("p", { class: "muted", role: "status" }, where),
      h(
        "div",
        "buttons",
        pageButton(
          tContext("a page of a list", "Previous"),
          "back",
          () => this.#turn(id, from - PAGE),
          !from,
        ),
        pageButton(
          tContext("a page of a list", "Next"),
          "forward",
          () => this.#turn(id, from + PAGE),
          from + PAGE >= ranked,
        ),
      ),
    );
  }

  /** @param {Race | Tournament} contest @param {Named} one @param {boolean} left */
  #row(contest, one, left) {
    const role = roleIn(contest, one.player.id);
    return h(
      "li",
      "row wrap",
      h(
        "span",
        "what",
        nameOf(one.player, one),
        h("small", "", dotted(roleName(role), left && t("has left"))),
      ),
      (role ? role === "co-host" : !left) && this.#button(contest, one, Boolean(role)),
    );
  }

  /** @param {Race | Tournament} contest @param {Named} one @param {boolean} named */
  #button({ id, cohosts }, one, named) {
    const [kind, who] = ["small", { player: spokenName(one) }];
    const turn = (signal = this.#signal) =>
      this.#contests.change("cohost", id, signal, { player: one.player.id, cohost: !named });
    if (!named) {
      const disabled = cohosts.length >= MOST;
      return button(t("Make co-host"), turn, {
        kind,
        name: t("Make co-host: {player}", who),
        disabled,
      });
    }
    if (!isMe(one.player)) {
      // Translators: The button that ends somebody's being a co-host.
      const name = t("Take back: {player}", who);
      return button(tContext("end somebody's being a co-host", "Take back"), turn, { kind, name });
    }
    const consequence = t("You lose a host's controls, and only another host can give them back.");
    const stepDown = () =>
      confirm(
        t("Stop being a co-host?"),
        consequence,
        tContext("stop being a co-host", "Step down"),
        turn,
      );
    return button(tContext("stop being a co-host", "Step down"), stepDown, { kind });
  }
}

/** It closes once the contest is over, or the visitor no longer hosts it. @param {AnyContests} contests @param {string} id */
export function cohostDialog(contests, id) {
  dialog(t("Co-hosts"), (close, signal) => {
    const list = new CohostList(contests, signal);
    /** @param {RaceView | TournamentView} view */
    function changed(view) {
      const contest = contestOf(view);
      if (hasHostPowers(contest) && !["finished", "cancelled"].includes(contest.state))
        list.show(contest);
      else close();
    }
    contests.follow(id, PAGE, { changed, failed: close }, signal);
    return [h("p", "muted", POWERS), list.element];
  });
}

// The dialog in which a viewer picks whom to show, a page of standings at a time.

import { shortProgress } from "../game/progress.js";
import { h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { restartable } from "../lib/signals.js";
import { get, variantOf } from "../net/api.js";
import { me } from "../net/session.js";
import { rankOf, resultOf } from "../race/words.js";
import { button, choice, errorText, pageButton } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { nameOf, spokenName } from "../ui/names.js";
import { FEWEST, MOST } from "./picks.js";

const PAGE = 20;
const BOARDS = { all: "", following: "&following=true", bots: "&bots=true" };

/**
 * @param {RaceView} view
 * @param {Standing[]} shown
 * @param {(players: string[]) => void} picked given none for the leaders
 */
export function pickerDialog({ race, you }, shown, picked) {
  const chosen = new Map(shown.map((one) => [one.player.id, one]));
  const variant = variantOf(race.variant);
  const [chips, rows] = [h("div", "buttons show-chosen"), h("div", "show-rows")];
  const [paging, foot] = [h("div", "spread wrap"), h("div", "foot show-foot")];
  const note = h("p", { class: "muted", role: "status" });
  /** @type {keyof typeof BOARDS} */
  let board = "all";
  /** @type {{offset: number, total: number, standings: Standing[]} | null} */
  let page = null;

  dialog(t("Pick the players"), (close, signal) => {
    const nextRequest = restartable(signal);

    /** @param {number} offset */
    async function turnTo(offset) {
      const path = `/races/${race.id}?offset=${offset}&limit=${PAGE}${BOARDS[board]}`;
      // A request that a later one replaces never settles, so no button may wait for it.
      try {
        /** @type {RacePage} */
        const { total, race: fetched } = await get(path, nextRequest());
        page = { offset, total, standings: fetched.standings };
        draw();
        rows.scrollTop = 0;
      } catch (error) {
        render(note, errorText(error));
      }
    }

    /** @param {Standing} standing */
    function toggle(standing) {
      if (!chosen.delete(standing.player.id) && chosen.size < MOST)
        chosen.set(standing.player.id, standing);
      draw();
    }

    /** @param {Standing} standing */
    function row(standing) {
      const { player, game, outcome, progress } = standing;
      const checked = chosen.has(player.id);
      const attributes = {
        class: "row",
        type: "button",
        role: "checkbox",
        "aria-checked": String(checked),
        disabled: !game || (!checked && chosen.size === MOST),
        onclick: () => toggle(standing),
      };
      const how = outcome === "won" ? resultOf(standing) : shortProgress(progress, variant);
      return h(
        "button",
        attributes,
        h("span", "muted", rankOf(standing)),
        h("span", "what", nameOf(player, standing)),
        h("span", "muted", how),
      );
    }

    function pager() {
      if (!page || page.total <= PAGE) return [];
      const { offset, total } = page;
      const place = h("input", {
        type: "number",
        min: 1,
        max: total,
        placeholder: t("{first}–{last} of {all}", {
          first: offset + 1,
          last: Math.min(total, offset + PAGE),
          all: total,
        }),
        "aria-label": tContext("in the standings", "Go to a place"),
      });
      place.onchange = () => {
        const wanted = Math.max(1, Math.min(page?.total ?? 1, Math.floor(Number(place.value))));
        place.value = "";
        turnTo(PAGE * Math.floor((wanted - 1) / PAGE));
      };
      return [
        pageButton(
          tContext("the page of better ranks", "Higher"),
          "back",
          () => void turnTo(offset - PAGE),
          offset === 0,
        ),
        h("span", "field-row show-place", place),
        pageButton(
          tContext("the page of worse ranks", "Lower"),
          "forward",
          () => void turnTo(offset + PAGE),
          offset + PAGE >= total,
        ),
      ];
    }

    /** @param {string[]} players */
    function finish(players) {
      close();
      picked(players);
    }

    function draw() {
      const listed = page?.standings ?? [];
      const unlisted = board === "all" && !listed.some((one) => one.player.id === you?.player.id);
      render(
        chips,
        [...chosen.values()].map((one) =>
          button(spokenName(one), () => toggle(one), {
            icon: "close",
            kind: "small",
            name: t("Remove {player}", { player: spokenName(one) }),
          }),
        ),
      );
      render(
        note,
        chosen.size === MOST
          ? t("Four is the most. Remove one to add another.")
          : t("Pick two to four."),
      );
      render(
        rows,
        page && you && unlisted && row(you),
        listed.map(row),
        !listed.length &&
          h("p", "empty", page ? t("Nobody here is in this race.") : t("Fetching…")),
      );
      render(paging, pager());
      render(
        foot,
        button(t("Show leaders"), () => finish([])),
        button(t("Show these"), () => finish([...chosen.keys()]), {
          kind: "primary",
          disabled: chosen.size < FEWEST,
        }),
      );
    }

    const boards = {
      all: t("Everybody"),
      ...(me.value && { following: tContext("the players whom you follow", "Following") }),
      ...(race.ranked_bots && { bots: t("Bots") }),
    };
    const choose = (/** @type {string} */ value) => {
      board = /** @type {keyof typeof BOARDS} */ (value);
      turnTo(0);
    };
    draw();
    turnTo(0);
    const narrowing =
      Object.keys(boards).length > 1 &&
      choice(tContext("the label of a choice of whom to list", "List"), boards, board, choose);
    return [chips, note, narrowing, rows, paging, foot];
  });
}

// /players?name=: a search for players, and the list of those that you follow.

import { watchEveryFollowed } from "../following/playing.js";
import { PlayerRows } from "../following/rows.js";
import { h, render } from "../lib/dom.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { restartable, sleep } from "../lib/signals.js";
import { get } from "../net/api.js";
import { button, errorText } from "../ui/controls.js";
import { panel } from "../ui/parts.js";
import { setTitle } from "../ui/router.js";

const TYPING_MS = 250;
const FOUND_AT_FIRST = 20;
const FOUND_AT_MOST = 100;
const LONGEST_NAME = 32;
const PROMPT = t("Type the start of a name. Anybody who has played a public game can be found.");

/** @param {number} found @param {boolean} more */
function summary(found, more) {
  if (more)
    return t("These are the first {n}. Type more of the name to narrow them.", { n: found });
  if (found)
    return tPlural({ one: "{n} player was found.", other: "{n} players were found." }, found);
  return t("Nobody with a public game has a name that begins so.");
}

/** @param {string} first the name in the address @param {AbortSignal} signal */
function searchPanel(first, signal) {
  const field = h("input", {
    type: "search",
    value: first,
    dir: "auto",
    maxlength: 2 * LONGEST_NAME, // It counts a letter of some scripts twice.
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "search",
  });
  const status = h("p", { class: "muted", role: "status" });
  const rows = new PlayerRows(signal);
  const onward = h("div", "buttons");
  const nextSearch = restartable(signal);

  /** @param {number} wait @param {number} limit */
  async function search(wait, limit = FOUND_AT_FIRST) {
    const attempt = nextSearch();
    await sleep(wait, attempt);
    const name = field.value.trim();
    const query = new URLSearchParams({ name });
    history.replaceState(null, "", name ? `?${query}` : location.pathname);
    /** @type {Player[]} */
    let players = [];
    try {
      if (name) {
        // It would be said again after every letter.
        render(status, h("span", { "aria-hidden": "true" }, t("Searching…")));
        /** @type {FoundPlayers} */
        const found = await get(`/players?${query}&limit=${limit + 1}`, attempt);
        players = found.players;
      }
      const shown = Math.min(players.length, limit);
      render(status, name ? summary(shown, players.length > limit) : PROMPT);
    } catch (error) {
      render(status, errorText(error));
    }
    rows.show(players.slice(0, limit).map((player) => ({ player, game: null, race: null })));
    const more = players.length > limit && limit < FOUND_AT_MOST;
    render(onward, more && button(t("Show more"), showMore, { kind: "small" }));
  }

  async function showMore() {
    await search(0, FOUND_AT_MOST);
    rows.element.children[FOUND_AT_FIRST]?.querySelector("a")?.focus();
  }

  field.oninput = () => search(TYPING_MS);
  field.onkeydown = ({ key }) => void (key === "Enter" && search(0));
  search(0);
  const label = h("label", "text-field", t("Name"), h("span", "field-row", field));
  return panel(t("Find a player"), label, status, rows.element, onward);
}

/** @param {AbortSignal} signal */
function followedPanel(signal) {
  /** A row that is unfollowed here stays where it is, so that a slip can be undone. @type {Set<string>} */
  const pressed = new Set();
  const rows = new PlayerRows(signal, ({ id }) => pressed.add(id));
  const note = h("p", "muted");
  /** @type {Playing[]} */
  let shown = [];
  watchEveryFollowed((all) => {
    const latest = new Map(all.map((one) => [one.player.id, one]));
    const listed = new Set(shown.map(({ player }) => player.id));
    const staying = shown.flatMap(
      ({ player }) =>
        latest.get(player.id) ?? (pressed.has(player.id) ? { player, game: null, race: null } : []),
    );
    // Those in a game come first, but rows never change places under the pointer afterwards.
    const added = all.filter(({ player }) => !listed.has(player.id));
    added.sort((a, b) => Number(!a.game) - Number(!b.game));
    shown = [...added, ...staying];
    rows.show(shown);
    render(
      note,
      shown.length
        ? t("Only you can see whom you follow.")
        : t(
            "You don't follow anybody yet. Follow a player, and the home page tells you when they are playing.",
          ),
    );
  }, signal);
  const element = panel(tContext("the players whom you follow", "Following"), note, rows.element);
  element.classList.add("following");
  return element;
}

/** @param {import("../ui/router.js").Visit} visit */
export function playersPage({ root, query, signal }) {
  setTitle(t("Players"));
  const panels = [searchPanel(query.get("name") ?? "", signal), followedPanel(signal)];
  root.replaceChildren(h("div", "page", h("h1", "", t("Players")), h("div", "columns", panels)));
}

// The page that the service worker shows in place of one that couldn't be fetched. It is at that
// page's address, so a reload opens what was asked for.

import { byId, h, render } from "../lib/dom.js";
import { moment } from "../lib/format.js";
import { t, tPlural } from "../lib/language.js";
import { later, restartable } from "../lib/signals.js";
import { siteName } from "../lib/site.js";
import { settings } from "../lib/storage.js";
import { reachable } from "../net/link.js";
import { savedActions } from "../seat/saved.js";

/** @import { Waiting } from "../game/foresight.js" */

const RETRY_MS = 2000;
/** A game's later moves are folded away. */
const MOST_SHOWN = 10;

/** @param {Waiting[]} actions @param {number} start the number of the first */
function moveList(actions, start) {
  const items = actions.map(({ words }) => h("li", "", words));
  return h("ol", { start }, items);
}

/** @param {Waiting[]} actions those of one game */
function waitingGame(actions) {
  const rest = actions.slice(MOST_SHOWN);
  const date = moment(Math.max(...actions.map(({ at }) => at)));
  const more = tPlural({ one: "{n} more move", other: "{n} more moves" }, rest.length);
  return h(
    "div",
    "waiting-game",
    // Translators: {date} is a day and a time, such as "7 Jun, 19:00".
    h("h3", "", t("A game last played on {date}", { date })),
    moveList(actions.slice(0, MOST_SHOWN), 1),
    rest.length > 0 && h("details", "", h("summary", "", more), moveList(rest, MOST_SHOWN + 1)),
  );
}

const waiting = h("section", "panel");

function drawWaiting() {
  const actions = savedActions();
  const games = [...new Set(actions.map(({ game }) => game))];
  const { length } = actions;
  waiting.hidden = !length;
  render(
    waiting,
    h("h2", "", tPlural({ one: "{n} move is waiting", other: "{n} moves are waiting" }, length)),
    h("p", "", t("Your moves are saved on this device, and will be sent when you are connected.")),
    games.map((id) => waitingGame(actions.filter(({ game }) => game === id))),
  );
}

const nextCheck = restartable(new AbortController().signal);

/** A hidden tab asks nothing until it is looked at again. */
async function openWhenReachable() {
  const signal = nextCheck();
  if (document.hidden) return;
  if (await reachable(signal)) location.reload();
  else later(RETRY_MS, openWhenReachable, signal);
}

settings.follow(({ theme }) => {
  document.documentElement.dataset.theme = theme;
});
const title = t("No connection");
document.title = `${title} · ${siteName}`;
const retry = { class: "button primary", type: "button", onclick: () => location.reload() };
byId("page").append(
  h(
    "div",
    "page narrow offline",
    h(
      "section",
      "panel centred",
      h("h1", "", title),
      h("p", "", t("This device is offline, or the server isn't answering.")),
      h("p", "muted", t("The page will open by itself when the connection is back.")),
      h("button", retry, t("Try again")),
    ),
    waiting,
  ),
);
drawWaiting();
addEventListener("storage", drawWaiting);
addEventListener("online", openWhenReachable);
document.addEventListener("visibilitychange", openWhenReachable);
// The first check waits too, or a gateway that fails only for pages would have us reload at full speed.
later(RETRY_MS, openWhenReachable, nextCheck());

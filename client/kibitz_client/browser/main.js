// Starts the client: the socket, the masthead and the pages.

import { byId, h, render } from "./lib/dom.js";
import { language, t } from "./lib/language.js";
import { siteName } from "./lib/site.js";
import { keysUnder, recall, settings } from "./lib/storage.js";
import { toast } from "./lib/toasts.js";
import { featured, variantsLoaded } from "./net/api.js";
import { state } from "./net/link.js";
import {
  deleted,
  me,
  openSession,
  returned,
  switched,
  tokenRefusal,
  unfinished,
} from "./net/session.js";
import { icon } from "./ui/icons.js";
import { refresh, route, styled } from "./ui/router.js";

const LINK_WORDS = {
  connecting: t("Connecting…"),
  online: t("Connected"),
  offline: t("Reconnecting…"),
};

settings.follow(({ theme, fourColour }) => {
  document.documentElement.dataset.theme = theme;
  document.documentElement.classList.toggle("four-colour", fourColour);
});
state.follow((value) => {
  document.body.dataset.link = value;
  render(byId("link"), h("span", "", LINK_WORDS[value]));
});
me.follow((player) => render(byId("me"), icon("person"), h("bdi", "", player?.name ?? t("You"))));
// The masthead sets a longer name in smaller type.
document.body.dataset.name =
  siteName.length > 18 ? "long" : siteName.length > 8 ? "medium" : "short";
byId("players").prepend(icon("search"));
variantsLoaded.listen(() => byId("daily").setAttribute("href", `/daily/${featured}`));
switched.listen(refresh);
returned.listen(({ name }) =>
  toast(t("The server knows your earlier player. You are {name} again.", { name })),
);
deleted.listen((gone) => gone && toast(t("Your player has been deleted.")));

// Each of these modules starts working as it is imported, and is fetched only if the player needs
// it.
tokenRefusal.listen((refusal) => refusal && import("./account/notice.js"));
me.listen((player) => player && import("./notices/watch.js").catch(() => {}));
settings.follow(
  ({ sound, notify }) => (sound || notify) && import("./notices/starts.js").catch(() => {}),
);
unfinished.race.listen((ids) => ids.length && import("./race/alert-bar.js"));
unfinished.tournament.listen((ids) => ids.length && import("./tournament/own.js"));
state.listen((link) => {
  // The outbox sends the moves that another page left behind, and reports any that weren't played.
  if (link === "online" && (keysUnder("unsent").length || recall("unplayed")))
    import("./seat/outbox.js");
});

// The offline page is fetched once a page has been on show for a while, so it never delays a card.
let secondsShown = 0;
const untilSettled = setInterval(() => {
  if (!document.querySelector("h1") || ++secondsShown < 4) return;
  clearInterval(untilSettled);
  navigator.serviceWorker?.register(`/worker.js?lang=${language}`).catch(() => {});
}, 1000);

/** @template T @param {Promise<T>} page one that has a banner or standings */
const contest = (page) => styled("contest", page);
const screen = async () => {
  let page = import("./pages/screen.js");
  for (const sheet of ["screen", "screen-standings", "screen-live", "screen-phone"])
    page = styled(sheet, page);
  return (await page).screenPage;
};
const period = async () =>
  (await styled("daily", styled("period", contest(import("./pages/period.js"))))).periodPage;
openSession();
route({
  "/": async () => (await import("./pages/home.js")).homePage,
  "/game/*": async () => (await import("./pages/game.js")).gamePage,
  "/beat/*": async () => (await contest(import("./pages/beat.js"))).beatPage,
  "/race/*": async () => (await contest(import("./pages/race.js"))).racePage,
  "/race/*/show": async () =>
    (await styled("show-lanes", styled("show", import("./pages/show.js")))).showPage,
  "/race/*/screen": screen,
  "/tournament/*": async () =>
    (await styled("tournament", contest(import("./pages/tournament.js")))).tournamentPage,
  "/tournament/*/screen": screen,
  "/daily/*": async () => (await styled("daily", contest(import("./pages/daily.js")))).dailyPage,
  "/daily/*/week": period,
  "/daily/*/month": period,
  "/player/*": async () =>
    (await styled("player", contest(import("./pages/player.js")))).playerPage,
  "/player/*/tv": async () =>
    (await styled("channel", styled("rivals", import("./pages/channel.js")))).channelPage,
  "/players": async () => (await styled("players", import("./pages/players.js"))).playersPage,
  "/ratings/*": async () =>
    (await styled("ratings", contest(import("./pages/ratings.js")))).ratingsPage,
  "/tv": async () => (await styled("rivals", import("./pages/tv.js"))).tvPage,
  "/mod": async () => (await styled("mod", import("./pages/mod.js"))).modPage,
  "/about": async () => (await styled("about", import("./pages/about.js"))).aboutPage,
  "/me": async () => (await styled("me", import("./pages/me.js"))).mePage,
});

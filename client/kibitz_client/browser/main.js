// Starts the client: the socket, the masthead and the pages.

import { byId, h, render } from "./lib/dom.js";
import { settings } from "./lib/storage.js";
import { variantsLoaded } from "./net/api.js";
import { state } from "./net/link.js";
import { me, openSession, switched, turnedAway } from "./net/session.js";
import { dailyPage } from "./pages/daily.js";
import { gamePage } from "./pages/game.js";
import { homePage } from "./pages/home.js";
import { mePage } from "./pages/me.js";
import { playerPage } from "./pages/player.js";
import { racePage } from "./pages/race.js";
import { screenPage } from "./pages/screen.js";
import { tournamentPage } from "./pages/tournament.js";
import { tvPage } from "./pages/tv.js";
import { followOwnRaces } from "./race/own.js";
import { summonToRaces } from "./race/summons.js";
import { followOwnTournaments } from "./tournament/own.js";
import { favourite } from "./ui/games.js";
import { icon } from "./ui/icons.js";
import { toast } from "./ui/notices.js";
import { refresh, route } from "./ui/router.js";

const LINK_WORDS = { connecting: "Connecting…", online: "Connected", offline: "Reconnecting…" };

settings.follow(({ theme, fourColour }) => {
  document.documentElement.dataset.theme = theme;
  document.documentElement.classList.toggle("four-colour", fourColour);
});
state.follow((value) => {
  document.body.dataset.link = value;
  render(byId("link"), h("span", "", LINK_WORDS[value]));
});
me.follow((player) => render(byId("me"), icon("person"), h("bdi", "", player?.name ?? "You")));
variantsLoaded.listen(() =>
  settings.follow(() => byId("daily").setAttribute("href", `/daily/${favourite()}`)),
);
turnedAway.listen(toast);
switched.listen(refresh);

followOwnRaces();
followOwnTournaments();
summonToRaces();
openSession();
route({
  "": homePage,
  game: gamePage,
  race: racePage,
  screen: screenPage,
  tournament: tournamentPage,
  daily: dailyPage,
  player: playerPage,
  tv: tvPage,
  me: mePage,
});

// /race/{id}: gathering, the countdown, the standings and the wall of boards.

import { fold } from "../game/fold.js";
import { h, render } from "../lib/dom.js";
import { pushes } from "../net/link.js";
import { followRace } from "../net/races.js";
import { isMe } from "../net/session.js";
import { Banner } from "../race/banner.js";
import { roll } from "../race/gathering.js";
import { ENTRANTS_LISTED } from "../race/host.js";
import { PAGE, Standings } from "../race/standings.js";
import { attend } from "../race/summons.js";
import { wallIn } from "../race/wall.js";
import { raceAddress, raceName } from "../race/words.js";
import { copyField } from "../ui/controls.js";
import { fan, panel } from "../ui/parts.js";
import { entitle, go } from "../ui/router.js";
import { sitDown } from "../ui/start.js";

/** @param {import("../ui/router.js").Visit} visit */
export function racePage({ root, id, query, signal, failed }) {
  const [entrants, wall] = [h("section", "panel whole-names"), h("div", "wall")];
  const [banner, standings] = [new Banner(signal), new Standings(signal)];
  const invitation = panel(
    "Invite",
    h("p", "muted", "Anyone with this link can join or watch."),
    copyField("Link to this race", `${location.origin}/race/${id}`),
  );
  const lobby = h("div", "columns", entrants, invitation);
  const results = panel("Standings", standings.element);
  results.classList.add("results");
  const hang = wallIn(wall, signal);

  /** @param {RaceView} view */
  function changed(view) {
    const { race, you, gathering } = view;
    if (race.kind === "daily") return go(raceAddress(race), "replace");
    const playing = you?.game && !you.outcome;
    if (playing && !query.has("standings")) return go(`/game/${you.game}`, "replace");
    if (!lobby.isConnected) {
      const top = h("section", "banner felt", banner.element, fan(race.variant, "full"));
      root.replaceChildren(h("div", "page", top, lobby, results, wall));
    }
    entitle(raceName(race));
    banner.show(view);
    lobby.hidden = !gathering;
    invitation.hidden = race.locked || (race.state !== "open" && !race.late);
    results.hidden = Boolean(gathering) || race.state === "cancelled";
    resize(gathering ? ENTRANTS_LISTED : PAGE);
    if (gathering) render(entrants, roll(race, gathering));
    else standings.show(view);
    const visible = you?.outcome === "won" || (race.boards === "open" && !playing);
    hang(race.state === "running" && visible ? race.standings : []);
  }

  // The deal comes sooner than the race's summary does, and the clock is already running.
  pushes.listen((push) => {
    if (push.type === "event" && push.race === id && push.player && isMe(push.player))
      sitDown(fold(null, push), "replace");
  }, signal);
  attend(id, signal);
  const resize = followRace(id, PAGE, { changed, failed }, signal);
}

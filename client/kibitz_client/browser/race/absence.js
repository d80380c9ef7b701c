// What a live race says when its host, or another entrant, has gone away.

import { t } from "../lib/language.js";
import { races } from "../net/contests.js";
import { me } from "../net/session.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { spokenName } from "../ui/names.js";
import { isHosting } from "./words.js";

/** What a host is told if somebody else started their race. @param {Race} race */
export function whoStarted(race) {
  if (!race.started_by || race.started_by === me.value?.id || !isHosting(race)) return "";
  // A co-host may have been named since, and so have been here all along.
  if (race.cohosts.length) return t("An entrant started the race while no host was here.");
  const starter = race.standings.find(({ player }) => player.id === race.started_by);
  return starter
    ? t("{player} started the race while you were away.", { player: spokenName(starter) })
    : t("An entrant started the race while you were away.");
}

/** Whether only absentees hold the race open, so that this entrant may end it. @param {RaceView} view */
function isAbandoned({ race, may_end }) {
  return may_end && !isHosting(race);
}

/** Why an entrant may end the race, if they may. @param {RaceView} view */
export function whyEntrantMayEnd(view) {
  return (
    isAbandoned(view) &&
    t("The host has gone, and the players still to finish are away, so you can end the race.")
  );
}

/** An entrant's End button, if they may end the race. @param {RaceView} view */
export function endAbandonedButton(view) {
  const end = () =>
    confirm(
      t("End the race now?"),
      t(
        "The players who are away have made no move, and rank last. You can then ask for a rematch.",
      ),
      t("End it"),
      (signal) => races.change("end", view.race.id, signal),
    );
  return isAbandoned(view) && button(t("End race"), end, { kind: "primary" });
}

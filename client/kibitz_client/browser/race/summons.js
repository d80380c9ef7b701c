// Calls a player to their race from any other page: in a bar under the masthead, and in the title.

import { byId, h, render } from "../lib/dom.js";
import { announce, toast } from "../lib/notices.js";
import { every } from "../lib/signals.js";
import { icon } from "../ui/icons.js";
import { flagTitle } from "../ui/router.js";
import { ownRaces } from "./own.js";
import { noun, raceName, secondsToGo, whyCancelled } from "./words.js";

/** The race whose page or table is on show. @type {string | null} */
let attended = null;

/** Keep the bar quiet about a race, since the page tells of it. @param {string} id @param {AbortSignal} signal */
export function attend(id, signal) {
  attended = id;
  signal.addEventListener("abort", () => {
    attended = null;
  });
  draw();
}

/** What a race wants of the player, if anything. The lowest `order` is the most pressing. @param {RaceView | null} view */
function call(view) {
  if (!view) return [];
  const { race, you, gathering } = view;
  const page = { race, href: `/race/${race.id}`, verb: `Go to the ${noun(race)}` };
  if (race.state === "countdown")
    return { ...page, order: 0, words: `Starts in ${secondsToGo(race)}` };
  if (you?.game && !you.outcome)
    return {
      race,
      href: `/game/${you.game}`,
      verb: "Play",
      order: 1,
      words: "Your clock is running",
    };
  if (you && gathering?.host_gone) return { ...page, order: 2, words: "The host has gone" };
  return [];
}

function draw() {
  const calls = [...ownRaces.latest.values()].flatMap(call).sort((a, b) => a.order - b.order);
  const away = calls.find(({ race, href }) => race.id !== attended && href !== location.pathname);
  const [first] = calls;
  flagTitle((document.hidden || first?.order === 0 ? first : away)?.words ?? "");
  render(
    byId("summons"),
    away &&
      h(
        "a",
        { href: away.href },
        h("span", "what", away.words, h("small", "", h("bdi", "", raceName(away.race)))),
        h("span", "button small", away.verb, icon("forward")),
      ),
  );
}

/** @param {[RaceView, RaceView | null]} change */
function tell([{ race, you, barred }, before]) {
  draw();
  if (!before) return;
  const name = raceName(race);
  const became = race.state !== before.race.state && race.state;
  if (became === "countdown") announce(`${name}: the countdown has begun.`);
  if (race.id === attended) return;
  if (became === "running" && you) announce(`${name} has begun, and your clock is running.`);
  else if (became === "cancelled") toast(`${name} ${whyCancelled(race)}`);
  else if (before.you && barred) toast(`${name}: ${barred}`);
}

ownRaces.changed.listen(tell);
every(250, draw, new AbortController().signal);

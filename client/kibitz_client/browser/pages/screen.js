// /race/{id}/screen and /tournament/{id}/screen: a view for a projector or a stream.

import { h, render } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { every, restartable } from "../lib/signals.js";
import { state } from "../net/link.js";
import { controls, stayAwake } from "../screen/display.js";
import { heading, titleOf } from "../screen/heading.js";
import { raceScenes, tournamentScenes } from "../screen/scenes.js";
import { STAGES } from "../screen/stages.js";
import { otherRounds } from "../screen/strips.js";
import { go, setTitle } from "../ui/router.js";

/** @import { Show } from "../screen/stages.js" */

const TICK_MS = 200;

/** @param {import("../ui/router.js").Visit} visit */
export function screenPage({ root, id, signal, failed }) {
  const [top, body] = [h("header", "screen-top"), h("div", "screen-body")];
  const outage = h("p", { class: "screen-outage", role: "status" });
  const notice = h("p", { class: "screen-cancelled", role: "status" });
  const strips = h("div", "screen-strips");
  const screen = h("div", "screen felt", top, notice, strips, body, outage);
  screen.append(controls(screen, signal));
  root.replaceChildren(screen);
  stayAwake(signal);
  state.follow((link) => {
    render(outage, link === "offline" && t("No connection to the server. Reconnecting…"));
  }, signal);

  const nextStage = restartable(signal);
  let mounted = { key: "", show: /** @type {Show} */ (() => {}) };

  /** @param {boolean} changed whether the server has said something, or only time has passed */
  function draw(changed) {
    const scene = currentScene();
    if (!scene) return;
    // Two games on different clocks make no race to watch, and a run's end mustn't be given away.
    if (scene.view?.race.opener && scene.stage === "running") return go(`/race/${id}`, "replace");
    render(top, heading(scene));
    render(notice, scene.cancelled?.join(" "));
    render(strips, otherRounds(scene));
    const key = `${scene.stage} ${scene.view?.race.id}`;
    if (key !== mounted.key) {
      screen.dataset.stage = scene.stage;
      mounted = { key, show: STAGES[scene.stage](body, nextStage()) };
    } else if (!changed) return;
    setTitle(titleOf(scene));
    mounted.show(scene);
  }

  const scenes = location.pathname.startsWith("/tournament/") ? tournamentScenes : raceScenes;
  const currentScene = scenes(id, { changed: () => draw(true), failed }, signal);
  every(TICK_MS, () => draw(false), signal);
}

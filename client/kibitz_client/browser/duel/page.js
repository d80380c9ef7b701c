// A duel's own page: its countdown, how it stands, and its result. A player whose game is in play
// never sees it, since it would give away how a recorded run ended.

import { fan } from "../board/fan.js";
import { h, render } from "../lib/dom.js";
import { span } from "../lib/format.js";
import { every } from "../lib/signals.js";
import { variantName } from "../net/api.js";
import { showButton } from "../race/show-link.js";
import { dealButtons } from "../race/standings.js";
import { isOver, raceName, secondsToGo, whyCancelled } from "../race/words.js";
import { button } from "../ui/controls.js";
import { setTitle, styled } from "../ui/router.js";
import { playerList } from "./players.js";
import { DuelResult } from "./result.js";
import { howPaired, PROVISIONAL } from "./words.js";

const TICK_MS = 200;

/** @param {Race} race */
function heading(race) {
  const terms = [span(race.time_limit_ms), "proven winnable", "undo allowed", "no hints"];
  return [
    h("p", "eyebrow", race.kind === "house" ? "Against the house bot" : "Duel"),
    h("h1", "", variantName(race.variant)),
    h("p", "muted", terms.join(" · ")),
  ];
}

/** @param {RaceView} view */
function countdown(view) {
  const { race } = view;
  return [
    h("div", { class: "countdown", role: "timer" }, secondsToGo(race)),
    h("div", "duel-story", playerList(view)),
    race.kind === "house" && h("p", "", "A race against the house bot is unrated."),
  ];
}

/** @param {RaceView} view @param {DuelResult} result @param {AbortSignal} signal */
function afterDeal(view, result, signal) {
  const { race, you } = view;
  const { headline, story, again, house } = result.parts(view);
  return [
    h("p", "lead", h("bdi", "", headline)),
    story,
    h(
      "div",
      "buttons",
      again,
      you?.game && button("Review", `/game/${you.game}?review`, { kind: "ghostly" }),
      showButton(race),
      isOver(race) && dealButtons(race, signal),
      race.kind === "duel" &&
        button("Ratings", `/ratings/${race.variant}`, { kind: "ghostly", icon: "chart" }),
    ),
    house,
  ];
}

/** @param {Race} race */
function footnote(race) {
  const provisional = race.standings.some((one) => one.provisional);
  return [
    howPaired(race) && h("p", "muted", howPaired(race)),
    provisional && h("p", "muted", "A question mark means provisional. ", PROVISIONAL),
  ];
}

/** Gives the function that shows each view of the duel. @param {HTMLElement} root @param {AbortSignal} signal */
export function duelPage(root, signal) {
  const [words, below] = [h("div", "stack"), h("div", "stack")];
  const charted = h("section", { class: "panel", hidden: true });
  const result = new DuelResult(draw, signal);
  /** @type {RaceView | undefined} */
  let view;

  function draw() {
    if (!view) return;
    const { race } = view;
    if (race.state === "cancelled")
      render(words, heading(race), h("p", "lead", whyCancelled(race)));
    else if (race.state === "countdown") render(words, heading(race), countdown(view));
    else render(words, heading(race), afterDeal(view, result, signal));
    render(below, footnote(race));
  }

  /** If the chart can't be fetched, the result is shown without it. @param {RaceView} finished */
  async function addChart(finished) {
    const chart = await styled("chart", import("../race/pace.js"))
      .then(({ paceChart }) => paceChart(finished, signal))
      .catch(() => null);
    charted.hidden = !chart;
    charted.replaceChildren(chart ?? "");
  }

  every(TICK_MS, () => view?.race.state === "countdown" && draw(), signal);
  return (/** @type {RaceView} */ latest) => {
    if (signal.aborted) return;
    const { race } = latest;
    if (!view) {
      const top = h("section", "banner felt", words, fan(race.variant, "full"));
      root.replaceChildren(h("div", "page", top, charted, below));
      setTitle(raceName(race));
    }
    if (race.state === "finished" && view?.race.state !== "finished") addChart(latest);
    view = latest;
    draw();
  };
}

// A duel's own page: its countdown, how it stands, and its result. A player whose game is in play
// never sees it, since it would give away how a recorded run ended.

import { fan } from "../board/fan.js";
import { h, render } from "../lib/dom.js";
import { span } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { every } from "../lib/signals.js";
import { announce } from "../lib/toasts.js";
import { variantName } from "../net/api.js";
import { showButton } from "../race/show-link.js";
import { dealButtons } from "../race/standings.js";
import { isOver, raceName, secondsToGo, whyCancelled } from "../race/words.js";
import { button } from "../ui/controls.js";
import { setTitle, styled } from "../ui/router.js";
import { announceRival } from "./pairing.js";
import { playerList } from "./players.js";
import { DuelResult } from "./result.js";
import { howPaired, PROVISIONAL } from "./words.js";

const TICK_MS = 200;

/** @param {Race} race */
function heading(race) {
  const terms = [span(race.time_limit_ms), t("proven winnable"), t("undo allowed"), t("no hints")];
  return [
    h("p", "eyebrow", race.kind === "house" ? t("Against the house bot") : t("Duel")),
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
    race.kind === "house" && h("p", "", t("A race against the house bot is unrated.")),
  ];
}

/** @param {RaceView} view @param {ReturnType<DuelResult["parts"]>} parts @param {AbortSignal} signal */
function afterDeal(view, { headline, story, again, house }, signal) {
  const { race, you } = view;
  return [
    h("p", "lead", h("bdi", "", headline)),
    story,
    h(
      "div",
      "buttons",
      again,
      you?.game &&
        button(
          tContext("a button that opens a game's review", "Review"),
          `/game/${you.game}?review`,
          { kind: "ghostly" },
        ),
      showButton(race),
      isOver(race) && dealButtons(race, signal),
      race.kind === "duel" &&
        button(t("Ratings"), `/ratings/${race.variant}`, { kind: "ghostly", icon: "chart" }),
    ),
    house,
  ];
}

/** @param {Race} race */
function footnote(race) {
  const provisional = race.standings.some((one) => one.provisional);
  return [
    howPaired(race) && h("p", "muted", howPaired(race)),
    provisional && h("p", "muted", t("A question mark means provisional."), " ", PROVISIONAL),
  ];
}

/** Gives the function that shows each view of the duel. @param {HTMLElement} root @param {AbortSignal} signal */
export function duelPage(root, signal) {
  const [words, below] = [h("div", "stack"), h("div", "stack")];
  const charted = h("section", { class: "panel", hidden: true });
  const result = new DuelResult(draw, signal);
  /** @type {RaceView | undefined} */
  let view;
  /** @type {string | undefined} */
  let lead;

  /** What the page opens with is there to be read, so only a change is announced. @param {string} latest */
  function leadWith(latest) {
    if (lead !== undefined && latest !== lead) announce(latest);
    lead = latest;
  }

  function draw() {
    if (!view) return;
    const { race } = view;
    if (race.state === "cancelled") {
      render(words, heading(race), h("p", "lead", whyCancelled(race)));
      leadWith(whyCancelled(race));
    } else if (race.state === "countdown") {
      render(words, heading(race), countdown(view));
      announceRival(view);
      lead = "";
    } else {
      const parts = result.parts(view);
      render(words, heading(race), afterDeal(view, parts, signal));
      leadWith(parts.headline);
    }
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

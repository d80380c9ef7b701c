// The daily that the home page leads with, the player's streak, and the way to the other dailies.

import { h, render } from "../lib/dom.js";
import { appointment, day } from "../lib/format.js";
import { featured, variantName } from "../net/api.js";
import { online } from "../net/link.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { styled } from "../ui/router.js";
import { dailyLink } from "./glance.js";

/** It waits for the link before fetching, since a browser never retries a failed import. @param {AbortSignal} signal */
async function showAll(signal) {
  await online(signal);
  const { dailiesDialog } = await styled("daily", import("./tiles.js"));
  if (!signal.aborted) dailiesDialog();
}

/** @param {AbortSignal} signal */
export function featuredDaily(signal) {
  const [title, streak, next] = [h("span", "eyebrow"), h("span", "streak"), h("small", "muted")];
  /** @param {Race | null} race */
  function drawn(race) {
    render(title, "Daily", race?.date && ` · ${day(race.date, "short")}`);
    render(next, race?.closes_at && `Closes ${appointment(race.closes_at)}, your time`);
  }
  /** @param {number} days */
  const showStreak = (days) =>
    render(streak, icon("flame"), days ? `${days}-day streak` : "No streak yet");
  showStreak(0);
  const element = h(
    "section",
    { class: "featured-daily", "aria-label": "Today's daily" },
    h("div", "spread", title, streak),
    dailyLink(featured, variantName(featured), signal, drawn),
    h(
      "div",
      "spread",
      next,
      button("All dailies", () => showAll(signal), { kind: "small ghostly" }),
    ),
  );
  return { element, showStreak };
}

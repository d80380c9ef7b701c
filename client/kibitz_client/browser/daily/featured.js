// The daily that the home page leads with, the player's streak, and the way to the other dailies.

import { h, render } from "../lib/dom.js";
import { appointment, day } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";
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
    render(
      title,
      tContext("the heading of the day's race", "Daily"),
      race?.date && ` · ${day(race.date, "short")}`,
    );
    render(
      next,
      race?.closes_at && t("Closes {when}, your time", { when: appointment(race.closes_at) }),
    );
  }
  /** @param {number} days */
  const showStreak = (days) =>
    render(
      streak,
      icon("flame"),
      days ? tPlural({ one: "{n}-day streak", other: "{n}-day streak" }, days) : t("No streak yet"),
    );
  showStreak(0);
  const element = h(
    "section",
    { class: "featured-daily", "aria-label": t("Today's daily") },
    h("div", "spread", title, streak),
    dailyLink(featured, variantName(featured), signal, drawn),
    h(
      "div",
      "spread",
      next,
      button(t("All dailies"), () => showAll(signal), { kind: "small ghostly" }),
    ),
  );
  return { element, showStreak };
}

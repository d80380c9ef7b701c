// The display itself: going full screen, the way back, and keeping it awake.

import { h } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { later, restartable } from "../lib/signals.js";
import { button } from "../ui/controls.js";
import { go } from "../ui/router.js";

const REST_MS = 3000;

function toggleFullScreen() {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}

/** Two buttons, which fade with the pointer while it rests. @param {HTMLElement} screen @param {AbortSignal} signal */
export function controls(screen, signal) {
  const restartTimer = restartable(signal);
  function showControls() {
    screen.classList.remove("resting");
    later(REST_MS, () => screen.classList.add("resting"), restartTimer());
  }
  for (const type of ["pointermove", "pointerdown", "keydown"])
    addEventListener(type, showControls, { signal });
  showControls();

  // The address is read at the press, since it moves on to each rematch.
  function leave() {
    if (document.fullscreenElement) document.exitFullscreen();
    go(location.pathname.replace(/\/screen$/, ""));
  }
  return h(
    "nav",
    { class: "screen-controls", "aria-label": tContext("the big screen's controls", "Screen") },
    button(tContext("to the page before", "Back"), leave, { kind: "ghostly", icon: "back" }),
    document.fullscreenEnabled && button(t("Full screen"), toggleFullScreen, { kind: "ghostly" }),
  );
}

/** Browsers offer this only over HTTPS or on localhost, and take it back from a hidden tab. @param {AbortSignal} signal */
export function stayAwake(signal) {
  async function ask() {
    if (document.hidden) return;
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  document.addEventListener("visibilitychange", ask, { signal });
  ask();
}

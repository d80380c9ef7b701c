// Tones, which are made here so that there is nothing to fetch. They are heard only with Sound on.

import { settings } from "./storage.js";

/** @type {AudioContext | null} */
let audio = null;

/** A browser lets sound start only after a tap or a key, and some only during one. */
export function wake() {
  if (!settings.value.sound) return;
  audio ??= new AudioContext();
  audio.resume();
}

for (const type of ["pointerup", "keydown"]) addEventListener(type, wake, { capture: true });

/** Whether a tone would be heard now. In a tab that is still waiting for a tap, it would come late. */
export function audible() {
  return settings.value.sound && audio?.state === "running";
}

/** @param {number} semitones above the C over middle C */
export const pitch = (semitones) => 523.25 * 2 ** (semitones / 12);

/** @param {number} hertz @param {number} seconds @param {{fall?: number, after?: number}} [shape] `fall` is the share of its pitch that it ends on */
export function tone(hertz, seconds, { fall = 1, after = 0 } = {}) {
  if (!audio || !settings.value.sound) return;
  const [wave, volume] = [audio.createOscillator(), audio.createGain()];
  const start = audio.currentTime + after;
  wave.type = "triangle";
  wave.frequency.setValueAtTime(hertz, start);
  wave.frequency.exponentialRampToValueAtTime(hertz * fall, start + seconds);
  volume.gain.setValueAtTime(0.16, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  wave.connect(volume).connect(audio.destination);
  wave.start(start);
  wave.stop(start + seconds);
}

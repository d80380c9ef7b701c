// The table's sounds. They are made here, so there is nothing to fetch.

import { settings } from "../lib/storage.js";

/** @import { Seat } from "../seat/seat.js" */
/** @import { Table } from "./table.js" */

/** @type {AudioContext | null} */
let audio = null;

/** A browser lets sound start only from a tap or a key. */
function wake() {
  if (!settings.value.sound) return;
  audio ??= new AudioContext();
  audio.resume();
}

/** @param {number} hertz @param {number} seconds @param {{fall?: number, after?: number}} [shape] `fall` is the share of its pitch that it ends on */
function tone(hertz, seconds, { fall = 1, after = 0 } = {}) {
  if (!audio || !settings.value.sound || document.hidden) return;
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

/** @param {number} semitones above the C over middle C */
const pitch = (semitones) => 523.25 * 2 ** (semitones / 12);
const SCALE = [0, 2, 4, 7, 9, 12];

/** @param {Table} table @param {Seat} seat */
export function playSounds({ signal, moved }, seat) {
  for (const type of ["pointerup", "keydown"])
    addEventListener(type, wake, { signal, capture: true });
  let ahead = 0;
  seat.changed.listen(() => {
    if (seat.ahead.length > ahead) tone(420, 0.05, { fall: 0.35 });
    ahead = seat.ahead.length;
  }, signal);
  seat.refused.listen(() => tone(160, 0.16, { fall: 0.7 }), signal);
  moved.listen(({ before, game, event }) => {
    if (event?.outcome === "won")
      for (const [beat, step] of [0, 4, 7, 12].entries())
        tone(pitch(step), 0.6, { after: beat * 0.12 });
    else if (event && game.home > before.home) tone(pitch(SCALE[game.home % SCALE.length]), 0.2);
  }, signal);
}

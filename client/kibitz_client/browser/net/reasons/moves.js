// Illegal moves. Each game words its own, and the server sends them translated.

import { shortName } from "../../game/ranks.js";
import { fill, formFor, language } from "../../lib/language.js";

const CARDS = ["card", "onto", "wanted"];

/** @type {Refusals | null} */
let known = null;
/** @type {Promise<void> | null} */
let fetching = null;

/** It never fails. If there is no answer, the next illegal move asks again. */
export function fetchMoveWords() {
  fetching ??= fetch(`/api/refusals?lang=${language}`)
    .then((response) => response.json())
    .catch(() => null)
    .then((body) => {
      if (body?.wordings) known = body;
      else fetching = null;
    });
  return fetching;
}

/** @param {string} reason @param {Record<string, string | number>} params */
export function moveWording(reason, params) {
  if (!known) return void fetchMoveWords();
  const fits = (/** @type {[string, string | number]} */ [name, value]) => params[name] === value;
  const wording = known.wordings.find(
    (one) => one.reason === reason && Object.entries(one.when).every(fits),
  );
  if (!wording) return;
  const labels = known.labels[params.variant] ?? {};
  const values = { ...params };
  for (const [name, value] of Object.entries(params)) {
    if (CARDS.includes(name)) values[name] = shortName(String(value));
    // `label` is of the pile whose id is in `pile`, and `open_label` of the one in `open`.
    if (name.endsWith("label")) values[name] = labels[params[name.slice(0, -6) || "pile"]] ?? value;
  }
  const { forms, counted } = wording;
  return fill(counted ? formFor(forms, Number(params[counted])) : forms.other, values);
}

import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.document = { documentElement: { lang: "fr" } };
Object.defineProperty(globalThis, "navigator", { value: { languages: ["de-CH", "fr-CA", "fr"] } });
const folder = "../../../client/kibitz_client/browser/lib";
const { locale, t, tPlural } = await import(`${folder}/language.js`);
const { day, either, fromNow, percent, raceTime } = await import(`${folder}/format.js`);

const spaced = (text) => text.replace(/\s/g, " ");

test("the browser's regional form of the page's language words numbers, dates and lists", () => {
  assert.equal(locale, "fr-CA");
  assert.deepEqual(
    [
      raceTime(247_399),
      percent(0.5),
      day("2030-06-07"),
      fromNow(7_200_000),
      either(["a", "b"]),
    ].map(spaced),
    ["4:07,3", "50 %", "vendredi 7 juin", "dans 2 heures", "a ou b"],
  );
});

test("a plural follows the language's rule, in which French has a singular zero", () => {
  const moves = (n) => spaced(tPlural({ one: "{n} coup", other: "{n} coups" }, n));
  assert.deepEqual([0, 1, 2, 1_000_000].map(moves), [
    "0 coup",
    "1 coup",
    "2 coups",
    "1 000 000 coups",
  ]);
});

test("a value that looks like a placeholder stays text", () => {
  assert.equal(t("{player} : {time}", { player: "{time} $&", time: "1:00" }), "{time} $& : 1:00");
});

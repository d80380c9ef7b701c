import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clock,
  day,
  ordinal,
  percent,
  raceTime,
  roughly,
  span,
} from "../../../client/kibitz_client/browser/lib/format.js";

test("times are rounded down", () => {
  assert.deepEqual([-5, 59_999, 247_000, 3_847_000].map(clock), [
    "0:00",
    "0:59",
    "4:07",
    "1:04:07",
  ]);
  assert.equal(raceTime(247_399), "4:07.3");
  assert.deepEqual([59_999, 7_199_999, 7_200_000, 172_800_000].map(roughly), [
    "under a minute",
    "119 minutes",
    "2 hours",
    "2 days",
  ]);
});

test("only a certainty is 0% or 100%", () => {
  assert.deepEqual([0, 0.001, 0.5, 0.999, 1].map(percent), ["0%", "1%", "50%", "99%", "100%"]);
});

test("time limits and places are English", () => {
  assert.deepEqual([60_000, 90_000].map(span), ["1 minute", "90 seconds"]);
  assert.equal(
    [1, 2, 3, 4, 11, 12, 21, 113].map(ordinal).join(" "),
    "1st 2nd 3rd 4th 11th 12th 21st 113th",
  );
});

test("a daily's date is the same west of Greenwich", () => {
  process.env.TZ = "America/Los_Angeles";
  assert.match(day("2030-06-07"), /^Friday,? 7 June$/);
});

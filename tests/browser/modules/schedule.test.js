import assert from "node:assert/strict";
import { test } from "node:test";

// The schedule reads the server's clock from the link, which reads the page's address as it loads.
globalThis.location = new URL("http://localhost");
globalThis.addEventListener = () => {};
process.env.TZ = "Europe/London";
const { fromNow, localDate, series, whyNotAt } = await import(
  "../../../client/kibitz_client/browser/tournament/schedule.js"
);

const HOUR = 3_600_000;
const NOW = Date.UTC(2030, 2, 20, 12);
Date.now = () => NOW;
const weekly = (rounds, windows) =>
  series({ date: "2030-03-24", time: "19:00", days: 7, rounds, windows });

test("a league keeps its hour when the clocks change, and each window closes as the next opens", () => {
  const [first, second] = weekly(2, true);
  assert.equal(first.starts_at, Date.UTC(2030, 2, 24, 19));
  assert.equal(second.starts_at, Date.UTC(2030, 2, 31, 18));
  assert.equal(first.closes_at, second.starts_at);
  assert.equal(localDate(12), "2030-04-01");
});

test("a window that has begun opens now, but a live round in the past is refused", () => {
  const window = { starts_at: NOW - HOUR, closes_at: NOW + HOUR };
  assert.equal(fromNow(window).starts_at, null);
  assert.equal(whyNotAt([window]), "");
  assert.match(whyNotAt([{ ...window, closes_at: null }]), /has passed/);
});

test("times that the server would refuse are explained", () => {
  assert.match(whyNotAt([{ starts_at: Number.NaN, closes_at: null }]), /Give a date/);
  assert.match(
    whyNotAt([{ starts_at: NOW + 2 * HOUR, closes_at: NOW + HOUR }]),
    /must close after/,
  );
  assert.match(whyNotAt(weekly(20, false)), /leaves time for 13 rounds/);
});

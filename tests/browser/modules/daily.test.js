import assert from "node:assert/strict";
import { test } from "node:test";
import {
  droppedDays,
  ownPoints,
  periodName,
} from "../../../client/kibitz_client/browser/daily/points.js";
import {
  comparison,
  dayChange,
  dayName,
  lineToShare,
  percentileOf,
  seconds,
  whatConfirms,
} from "../../../client/kibitz_client/browser/daily/words.js";

const daily = (ranked) => ({
  date: "2030-06-05",
  closes_at: Date.parse("2030-06-06T00:00Z"),
  time_limit_ms: 1_800_000,
  ranked,
  ranked_bots: 1,
});
const win = (more) => ({
  player: { id: "ada", bot: false },
  rank: 1,
  moves: 90,
  home: 52,
  outcome: "won",
  elapsed_ms: 240_900,
  ...more,
});

test("a field of twenty has percentiles, for those who moved", () => {
  const of = (ranked, more) => percentileOf(daily(ranked), win(more));
  assert.deepEqual([of(19), of(20), of(30, { rank: 2 }), of(20, { rank: 20 })], [null, 95, 93, 0]);
  assert.equal(of(20, { moves: 0 }), null);
  assert.equal(of(20, { player: { bot: true } }), null);
});

test("a result is measured against par until there is a percentile", () => {
  const said = (ranked, par, more) => comparison(daily(ranked), win(more), par);
  assert.equal(said(1, null), "");
  assert.equal(said(1, 300_100), "You beat the par of 5:00 by 1:00.");
  assert.equal(said(1, 240_000), "You matched the par of 4:00.");
  assert.equal(said(19, 200_000), "You were 0:40 over the par of 3:20.");
  for (const more of [{ assisted: true }, { outcome: "resigned" }])
    assert.equal(said(1, 300_000, more), "Par, a typical clean win, is 5:00.");
  assert.match(said(25, 300_000, { rank: 2 }), /^92nd percentile/);
  assert.equal(said(25, 300_000, { moves: 0, outcome: "resigned" }), "");
});

test("a shared line has its day and its sender, and says nothing of a field of one", () => {
  const variant = {
    id: "game",
    name: "Game",
    cards: 52,
    progress: { counted: { other: "{n} cards in order" } },
  };
  const line = (ranked, you) =>
    lineToShare({ race: daily(ranked), you }, { variant, par: 300_000, streak: 1, linkTo: String })
      .split(" · ")
      .slice(1);
  const link = "/daily/game?date=2030-06-05&by=ada";
  assert.deepEqual(line(1, win({ unconfirmed: true, progress: 52 })), [
    "🟩🟩🟩🟩🟩 won in 4:00.9, unconfirmed",
    "par 5:00",
    link,
  ]);
  assert.deepEqual(line(20, win({ outcome: "resigned", home: 0, progress: 21, rank: 10 })), [
    "🟩🟩⬜⬜⬜ 21 cards in order",
    "10th of 20",
    "50th percentile",
    link,
  ]);
  assert.deepEqual(line(3, win({ outcome: null })), [link]);
});

test("the day's change is explained wherever the date differs", () => {
  const said = (zone, time) => {
    process.env.TZ = zone;
    return dayChange(daily(1), Date.parse(time)).join(" ");
  };
  assert.match(said("America/Los_Angeles", "2030-06-05T02:00Z"), /already Wednesday.*Wed 5 Jun/);
  assert.match(said("Pacific/Auckland", "2030-06-05T20:00Z"), /still Wednesday.*Thu 6 Jun, 12:00/);
  assert.match(said("Europe/Paris", "2030-06-05T12:00Z"), /^The next .* Thu 6 Jun, 02:00/);
});

test("a day of another year has its year", () => {
  const now = Date.parse("2030-06-05");
  assert.match(dayName("2030-06-01", now), /1 June$/);
  assert.match(dayName("2029-06-01", now), /1 June 2029$/);
});

test("the pace that confirms is never overstated, and its deadline has a day", () => {
  process.env.TZ = "UTC";
  assert.deepEqual([609, 1000, 1499].map(seconds), ["0.6 seconds", "1 second", "1.49 seconds"]);
  const said = whatConfirms({ race: daily(1), you: win({ elapsed_ms: 40_000 }), confirm_ms: 600 });
  assert.match(said.join(" "), /by Thu 6 Jun, 00:30.*0.6 seconds.*about 1:00 /);
});

test("only the days beyond the best are dropped", () => {
  assert.deepEqual(droppedDays([100, null, 0, 50], 5), []);
  assert.deepEqual(droppedDays([50, 100, 0, 50, 100, 100, 100], 5), [3, 2]);
});

test("a period is named by its dates, in any time zone", () => {
  process.env.TZ = "America/Los_Angeles";
  const name = (period, first, last) => periodName({ period, first, last }).replace(/\s/g, " ");
  assert.equal(name("month", "2030-06-01", "2030-06-30"), "June 2030");
  assert.equal(name("week", "2030-12-30", "2031-01-05"), "30 December 2030 – 5 January 2031");
});

test("a place in a period is given only among others", () => {
  const you = { rank: 1, points: 100, player: { bot: false } };
  assert.equal(ownPoints({ you, total: 1 }, false), "You have 100 points.");
  assert.equal(ownPoints({ you, total: 2 }, false), "You are 1st of 2, with 100 points.");
});

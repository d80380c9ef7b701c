import assert from "node:assert/strict";
import { test } from "node:test";
import { Recording } from "../../../client/kibitz_client/browser/duel/recording.js";
import {
  ratingNews,
  rivalry,
  stillNeeded,
  verdictOf,
} from "../../../client/kibitz_client/browser/duel/words.js";

const VARIANT = { name: "Patience", progress: { counted: { other: "{n} cards in order" } } };
const seat = (id, more) => ({
  player: { id },
  moves: 9,
  progress: 4,
  outcome: null,
  elapsed_ms: null,
  ...more,
});
const won = (elapsed_ms, more) => ({ outcome: "won", elapsed_ms, progress: 52, ...more });
const resigned = (progress) => ({ outcome: "resigned", elapsed_ms: 1000, progress });

/** A duel as the player `me` sees it. Its standings are given in order. */
function duel(standings, more) {
  const ranked = standings.map((one, at) => ({ rank: at + 1, ...one }));
  const usual = { kind: "duel", state: "running", opener: null, rated: null };
  const race = { ...usual, entrants: ranked.length, standings: ranked, ...more };
  return { race, you: ranked.find(({ player }) => player.id === "me") ?? null };
}
const verdict = (view) =>
  Object.values(verdictOf(view, ({ player }) => player.id, VARIANT)).join(" / ");
const OVER = { state: "finished", rated: true };

test("a taken run is described in the same words whether or not it has ended", () => {
  const words = (run) => rivalry(duel([seat("bo", run), seat("me")], { opener: "bo" }));
  assert.deepEqual(words({}), words(won(60_000)));
  assert.equal(words({}).label, "Played earlier");
});

test("a live rival is said to be playing only while they are", () => {
  const note = (rival) => rivalry(duel([seat("bo", rival), seat("me")])).note;
  assert.match(note({ moves: 0 }), /hasn't moved/);
  assert.match(note({}), /is playing/);
  assert.match(note(resigned(3)), /has ended/);
});

test("a win decides nothing while somebody who began later could still be faster", () => {
  const seats = [seat("me", won(60_000)), seat("bo")];
  assert.match(verdict(duel(seats, { opener: "me" })), /still playing .* under 1:00.0/);
  assert.match(verdict(duel(seats, { opener: "me", rated: true })), /You won/);
  assert.match(verdict(duel(seats, { opener: "bo" })), /You won/);
  assert.match(verdict(duel(seats)), /You won/);
});

test("a lead on progress decides nothing while a game is in play", () => {
  const view = duel([seat("bo", { progress: 20 }), seat("me", resigned(3))]);
  assert.match(verdict(view), /still playing .* more than your 3 cards in order/);
});

test("equal ranks draw, and a visitor is told the winner's name", () => {
  const level = [seat("bo", resigned(3)), seat("me", { ...resigned(3), rank: 1 })];
  assert.match(verdict(duel(level, OVER)), /^A draw .* both ended with 3 cards in order/);
  const seats = [seat("bo", won(90_000)), seat("cy", won(5000, { assisted: true }))];
  assert.match(verdict(duel(seats, OVER)), /^bo won \/ A clean win ranks above/);
});

test("an unrated duel says why", () => {
  const unrated = { state: "finished", rated: false };
  const news = (...seats) => ratingNews(duel(seats, unrated));
  assert.match(news(seat("me", won(5000, { assisted: true })), seat("bo")), /too fast/);
  assert.match(news(seat("me", won(90_000)), seat("bo", { moves: 0 })), /made no move/);
  assert.match(verdict(duel([seat("me", won(90_000))], unrated)), /No rival came/);
  assert.match(verdict(duel([seat("me")], { ...unrated, entrants: 2 })), /disqualified/);
});

test("a provisional rating says what it lacks", () => {
  assert.match(stillNeeded({ opponents: 4 }), /1 more opponent/);
  assert.doesNotMatch(stillNeeded({ opponents: 5 }), /opponent/);
});

test("a recording shows nothing of what came later", () => {
  const [recording, run] = [new Recording(), seat("bo", won(60_000, { rank: 1 }))];
  recording.see(run, 500_000);
  assert.equal(recording.at(run, 30_000).progress, 0);
  recording.load([{ elapsed_ms: 20_000, progress: 7 }]);
  const { progress, outcome, elapsed_ms, rank } = recording.at(run, 59_999);
  assert.deepEqual([progress, outcome, elapsed_ms, rank], [7, undefined, undefined, undefined]);
  assert.equal(recording.at(run, 60_000), run);
});

test("a run in play goes on from its standings", () => {
  const recording = new Recording();
  recording.load([{ elapsed_ms: 1000, progress: 1 }]);
  recording.see(seat("bo", { progress: 5 }), 9000);
  const at = (ms) => recording.at(seat("bo", { progress: 5 }), ms).progress;
  assert.deepEqual([at(8999), at(9000)], [1, 5]);
});

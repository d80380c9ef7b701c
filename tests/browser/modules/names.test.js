import assert from "node:assert/strict";
import { test } from "node:test";
import {
  numbered,
  sharedLetters,
  spokenName,
} from "../../../client/kibitz_client/browser/ui/names.js";

const entrants = (...names) => names.map((name) => ({ player: { name } }));

test("a name is split where it parts from the one most like it", () => {
  const among = entrants("Alexandra One", "alexandra Two", "Alexis", "Alf");
  assert.deepEqual(
    among.map(({ player }) => sharedLetters(player.name, among)),
    [10, 10, 4, 0],
  );
});

test("namesakes are numbered whatever their case and accents", () => {
  const players = [{ name: "Zoë" }, { name: "Bo" }, { name: "zoe" }];
  const spoken = players.map((player) => spokenName({ player, ...numbered(player, players) }));
  assert.deepEqual(spoken, ["Zoë #1", "Bo", "zoe #2"]);
});

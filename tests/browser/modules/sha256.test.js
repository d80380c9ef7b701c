import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { sha256 } from "../../../client/kibitz_client/browser/lib/sha256.js";

test("it agrees with Node's at every padding, and beyond ASCII", () => {
  for (const text of [...Array.from({ length: 200 }, (_, n) => "x".repeat(n)), "10♥ 🂡"])
    assert.equal(sha256(text), createHash("sha256").update(text).digest("hex"));
});

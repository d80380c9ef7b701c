import assert from "node:assert/strict";
import { test } from "node:test";
import { readSecret } from "../../../client/kibitz_client/browser/account/secrets.js";

test("a code, a key and a token are told apart however they were pasted", () => {
  assert.deepEqual(readSecret(" ABCDE–12345\n"), { code: "ABCDE12345" });
  assert.deepEqual(readSecret("https://example.org/me#pair=ABCDE-12345."), { code: "ABCDE12345" });
  assert.deepEqual(readSecret("abcde-".repeat(6)), { key: "abcde".repeat(6) });
  assert.deepEqual(readSecret("a_b-".repeat(11)), { token: "a_b-".repeat(11) });
  assert.throws(() => readSecret("abc"), /That has 3 characters/);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { Refusal } from "../../../client/kibitz_client/browser/net/refusal.js";

const refusal = (fault) => new Refusal({ code: "bad_request", ...fault });

test("the field at fault comes from the data, in whatever language the message is", () => {
  const { field, message } = refusal({
    field: "name",
    reason: "text_empty",
    message: "Mauvais `name`: un nom est requis.",
  });
  assert.deepEqual([field, message], ["name", "Un nom est requis."]);
  assert.equal(refusal({ message: "Bad `name`: no." }).field, undefined);
});

test("some reasons have the browser's own words", () => {
  const { message } = refusal({ field: "closes_at", reason: "time_past", message: "Anything." });
  assert.equal(message, "The closing time is in the past.");
});

test("only a lost link or a busy server is worth another try", () => {
  const codes = ["offline", "unavailable", "rate_limited", "stale", "bad_request"];
  assert.deepEqual(
    codes.filter((code) => refusal({ code, message: "" }).temporary),
    codes.slice(0, 3),
  );
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { readArchive, size } from "../../../client/kibitz_client/browser/account/archive.js";
import { linkedParts } from "../../../client/kibitz_client/browser/lib/contact.js";

const END = `PK\x05\x06${"\0".repeat(18)}`;

/** An answer that comes in these pieces, and breaks at one that is an error. */
function answer(...pieces) {
  function pull(stream) {
    const piece = pieces.shift();
    if (piece instanceof Error) stream.error(piece);
    else if (piece) stream.enqueue(new TextEncoder().encode(piece));
    else stream.close();
  }
  return new Response(new ReadableStream({ pull }));
}

test("an export is counted as it comes, and is refused unless it is whole", async () => {
  const counts = [];
  const file = await readArchive(answer("abc", END.slice(0, 2), END.slice(2)), (bytes) =>
    counts.push(bytes),
  );
  assert.deepEqual([await file.text(), counts], [`abc${END}`, [3, 5, 25]]);
  for (const pieces of [[], ["abc"], ["abc", END.slice(0, -1)], ["abc", new TypeError("lost")]])
    await assert.rejects(
      readArchive(answer(...pieces), () => {}),
      /cut short/,
    );
  assert.deepEqual([0, 1200, 3_440_000].map(size), ["0 kB", "2 kB", "3.4 MB"]);
});

test("only email and web addresses in a contact become links", () => {
  for (const [text, ...links] of [
    ["Ada <ada+club@example.org>.", "mailto:ada+club@example.org"],
    ["mailto:ada@example.org?bcc=x", "mailto:ada@example.org"],
    [
      "Us (https://a.example/us), or HTTP://b.example.",
      "https://a.example/us",
      "http://b.example/",
    ],
    ["https://a.example/Go_(game)", "https://a.example/Go_(game)"],
    ["https://a.example/@ada", "https://a.example/@ada"],
    ["javascript:alert(1) data:text/html,x //a.example https://[ @ada"],
    ["https://bank.example@a.example"],
  ]) {
    const parts = linkedParts(text);
    assert.equal(parts.map((part) => part.text).join(""), text);
    assert.deepEqual(
      parts.flatMap(({ href }) => href ?? []),
      links,
    );
  }
});

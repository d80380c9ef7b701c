import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange, isOnPage } from "../../../client/kibitz_client/browser/screen/arrangement.js";

test("in any box, type is never small, and every line is on a page that fits", () => {
  for (const width of [17, 24, 33, 58])
    for (const ems of [9, 15, 27])
      for (let lines = 1; lines <= 100; lines++) {
        const made = arrange({ lines, leaders: 3, ems }, { width, height: 20 });
        const { size, pitch, rows, leaders, leaderSize, pages } = made;
        assert.ok(size >= 1 && leaderSize >= size);
        assert.ok(pitch * (leaders * leaderSize + rows * size) <= 20.001);
        assert.ok(pages === 1 || leaders === 3);
        for (let line = 0; line < lines; line++) {
          const on = [...Array(pages).keys()].filter((page) => isOnPage(line, page, made));
          assert.equal(on.length, line < leaders ? pages : 1);
        }
      }
});

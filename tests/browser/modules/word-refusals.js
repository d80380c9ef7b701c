// Words the reasons and params on its input, for `tests/languages/test_refusals.py`.

import { readFileSync } from "node:fs";
import { wordingOf } from "../../../client/kibitz_client/browser/net/reasons/words.js";

function said([reason, sent]) {
  const params = new Proxy(sent, {
    get(_, name) {
      if (name in sent) return sent[name];
      throw new Error(`no param ${name}`);
    },
  });
  try {
    return wordingOf({ reason, params }) ?? "no wording";
  } catch (error) {
    return error.message;
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(said)));

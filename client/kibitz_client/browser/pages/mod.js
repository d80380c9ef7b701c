// /mod, for moderators: the open reports, the log (?log), or one player's file (?player=ID).

import { h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { within } from "../lib/signals.js";
import { casesView } from "../moderation/cases.js";
import { fileView } from "../moderation/file.js";
import { keepFresh } from "../moderation/fresh.js";
import { logView } from "../moderation/log.js";
import { Refusal } from "../net/refusal.js";
import { me, moderator } from "../net/session.js";
import { button } from "../ui/controls.js";
import { messagePage } from "../ui/parts.js";
import { setTitle } from "../ui/router.js";

/** @import { Child } from "../lib/dom.js" */

function refusalPage() {
  return messagePage(
    h("h1", "", t("For moderators only")),
    h("p", "", t("To tell them of a name, a title or a result, press Report beside it.")),
    button(t("Back to the lobby"), "/", { kind: "primary" }),
  );
}

/** @param {string} label @param {string} href @param {boolean} current */
function tab(label, href, current) {
  return h("a", { href, "aria-current": current && "page" }, label);
}

/** @param {import("../ui/router.js").Visit} visit */
export function modPage({ root, query, signal, failed }) {
  setTitle(t("Moderation"));
  if (!me.value) return root.replaceChildren(refusalPage());
  const player = query.get("player");
  const view = player ? () => fileView(player) : query.has("log") ? logView : casesView;
  const tabs = [
    tab(tContext("made to the moderators", "Reports"), "/mod", view === casesView),
    tab(tContext("of what moderators have done", "Log"), "/mod?log", view === logView),
  ];
  const top = h(
    "div",
    "spread wrap",
    h("h1", "", t("Moderation")),
    h("nav", { "aria-label": t("Moderation") }, tabs),
  );
  const body = h("div", "stack whole-names");
  const allowed = within(signal);

  // The server decides who is a moderator, since that may have changed after it greeted us.
  /** @param {Child[]} content */
  function changed(content) {
    moderator.set(true);
    render(body, content);
    if (!body.isConnected) root.replaceChildren(h("div", "page mod", top, body));
  }

  /** @param {unknown} error */
  function refused(error) {
    if (!(error instanceof Refusal && error.code === "forbidden")) return failed(error);
    allowed.abort();
    moderator.set(false);
    root.replaceChildren(refusalPage());
  }

  keepFresh(view, { changed, failed: refused }, allowed.signal);
}

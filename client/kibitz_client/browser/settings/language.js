// The field for the site's language. Each language is named in itself.

import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { t } from "../lib/language.js";
import { siteLanguages } from "../lib/site.js";
import { AUTOMATIC, chosenLanguage, showIn } from "../net/chosen-language.js";
import { send } from "../net/link.js";
import { me } from "../net/session.js";
import { button } from "../ui/controls.js";

/** @param {string} tag */
function option(tag) {
  const name = capital(new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag);
  return h("option", { value: tag, lang: tag, selected: tag === chosenLanguage }, name);
}

/** @param {string} chosen */
async function change(chosen) {
  if (me.value) await send("preferences", { language: chosen });
  if (!showIn(chosen))
    throw new Error(t("Allow this site's cookies, so that it can remember your language."));
}

/** The page is loaded again in the new language, so that waits for a button and not for the menu, which arrow keys change. */
export function languageField() {
  const menu = h(
    "select",
    { id: `language-${Math.random()}` },
    h("option", { value: AUTOMATIC }, t("Same as the browser")),
    siteLanguages.map(option),
  );
  const apply = button(t("Change language"), () => change(menu.value));
  return h(
    "div",
    "language",
    h("label", { for: menu.id }, t("Language")),
    h("span", "field-row", menu, apply),
  );
}

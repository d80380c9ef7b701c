// /about: who runs the site, what it stores, who can see what, and how to take it or leave.

import { linkedParts } from "../lib/contact.js";
import { h } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { get } from "../net/api.js";
import { button } from "../ui/controls.js";
import { panel } from "../ui/parts.js";
import { setTitle } from "../ui/router.js";

const STORED = [
  [
    t("Your player"),
    t(
      "A player is made when you first take part, such as by playing, reacting, following or reporting. The server keeps its name, when it was made, who may watch its games, whom it follows and its unread notices. It asks for no email address or password.",
    ),
  ],
  [
    t("Your devices"),
    t(
      "Each has a label, such as “Safari on iPhone”, with when it was added and last used. Tokens, pairing codes and your recovery key are kept only as hashes.",
    ),
  ],
  [
    t("Your games"),
    t(
      "Every deal, move and result is kept, with its time. So are your races, tournaments, daily points and ratings, and the titles that you give. Calls and reactions aren't stored.",
    ),
  ],
  [
    t("Moderation"),
    t(
      "The reports that you make and those about you are kept, with a log of what moderators have done.",
    ),
  ],
  [
    t("Your network address"),
    t(
      "The server holds it in memory, to limit how much one address can ask for. It doesn't store it, or log your requests. A proxy or a hosting company in front of the server may keep logs of its own.",
    ),
  ],
  [
    t("In this browser"),
    t(
      "Its storage holds your token, name and settings, any moves that wait to be sent, notes such as which notices you have read, and the tokens of earlier players. It also keeps a page to show when there is no connection. Up to two cookies keep those tokens for 400 days after your last visit, in case the storage is wiped. There is no advertising or tracking, and nothing is loaded from another site.",
    ),
  ],
];

const SEEN_BY = [
  [
    tContext("who can see", "Anyone"),
    t(
      "Your name, streak and ratings, your results in dailies, duels and other public races, and your public games, live and as replays. New games are public unless you choose otherwise.",
    ),
  ],
  [
    t("Anyone with the link"),
    t(
      "Games, races and tournaments that are for those with the link. A challenge link to a private game shows your name, the deal, your result and your pace, but not your moves.",
    ),
  ],
  [
    t("Only you"),
    t("Your private games, your devices, your notices and the list of whom you follow."),
  ],
  [
    t("Moderators"),
    t(
      "What has been reported and by how many people, the log of moderation, and the names and titles that have been taken down.",
    ),
  ],
  [
    t("Whoever runs the site"),
    t("Everything on the server and in its backups, private games included."),
  ],
];

const YOURS = [
  [
    t("Download it"),
    t(
      "Press “Download my data” on your own page. You get a zip file of your games, results and settings, even if you are banned.",
    ),
  ],
  [
    t("Delete it"),
    t(
      "Press “Delete my player” there. Your name, your devices and your games outside races are deleted. Your games and results in races stay under “Deleted player”, so that nobody else's rank changes. Backups keep what they had until they are discarded.",
    ),
  ],
  [
    t("If you can't sign in"),
    t("Whoever runs the site can give you a code to get back in, or delete your player for you."),
  ],
];

/** @param {string[][]} texts each after its heading */
function facts(texts) {
  return h(
    "dl",
    "facts",
    texts.map(([term, text]) => h("div", "", h("dt", "", term), h("dd", "", text))),
  );
}

/** The operator's own words. @param {string | null} contact */
function contactLine(contact) {
  if (!contact)
    return h(
      "p",
      "",
      t(
        "Whoever runs this site hasn't said who they are, or how to reach them. If somebody invited you, ask them.",
      ),
    );
  return h(
    "p",
    { class: "inset contact", dir: "auto" },
    linkedParts(contact).map(({ text, href }) =>
      href ? h("a", { href, rel: "noreferrer", dir: "ltr" }, text) : text,
    ),
  );
}

/** @param {import("../ui/router.js").Visit} visit */
export async function aboutPage({ root, signal }) {
  /** @type {Site} */
  const site = await get("/site", signal, false);
  setTitle(tContext("this site", "About"));
  root.replaceChildren(
    h(
      "div",
      "page narrow about",
      h("h1", "", t("About {site}", { site: site.name })),
      panel(
        t("Who runs it"),
        contactLine(site.contact),
        h(
          "p",
          "muted",
          t(
            "This site runs version {version} of Kibitz, a server for playing, watching and racing solitaire. Its dailies close at midnight in the time zone {zone}.",
            { version: site.version, zone: site.time_zone },
          ),
        ),
      ),
      panel(t("What is stored"), facts(STORED)),
      panel(t("Who can see what"), facts(SEEN_BY)),
      panel(
        t("Your data is yours"),
        facts(YOURS),
        h("div", "buttons", button(t("Go to your data"), "/me#data", { icon: "person" })),
      ),
    ),
  );
}

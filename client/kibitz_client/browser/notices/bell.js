// The bell in the masthead, which counts the unread notices and opens their list.

import { byId, h, render, svg } from "../lib/dom.js";
import { t, tNodes, tPlural } from "../lib/language.js";
import { restartable } from "../lib/signals.js";
import { announce, toast } from "../lib/toasts.js";
import { state } from "../net/link.js";
import { switched } from "../net/session.js";
import { raceOnShow } from "../ui/race-on-show.js";
import { navigated, setTitleCount } from "../ui/router.js";
import { NoticeList, wording } from "./list.js";
import { onShow } from "./on-show.js";
import { Unread } from "./unread.js";

/** @import { Watch } from "./unread.js" */

const BELL = '<path d="M4 17.5h16l-2-3V10a6 6 0 0 0-12 0v4.5Zm6 3.5h4"/>';

/** Say what has just happened. Nothing is put over the cards of a player at the table. @param {Notice} notice */
function tell(notice) {
  const { what, where } = wording(notice);
  // Translators: {subject} names a contest, and {news} is a whole sentence about it.
  const message = h(
    "span",
    "",
    where ? tNodes("{subject}: {news}", { subject: where, news: what }) : what,
  );
  if (document.querySelector(".table.play, dialog[open] .notices"))
    announce(message.textContent ?? "");
  else toast(message);
}

/** @param {Watch} watch @param {Notice} [arrival] a notice that came while this module was being fetched */
export function showBell(watch, arrival) {
  const unread = new Unread(watch);
  const list = new NoticeList(unread);
  const picture = svg("0 0 24 24", BELL);
  picture.classList.add("icon");
  const badge = h("span", "unread");
  const bell = h(
    "button",
    { class: "bell", type: "button", "aria-haspopup": "dialog", onclick: () => list.open() },
    picture,
    badge,
  );
  bell.hidden = true;
  byId("me").before(bell);

  function draw() {
    const count = unread.value.length;
    bell.hidden = !count && !list.listed.length;
    const name = count
      ? tPlural({ one: "Notices, {n} unread", other: "Notices, {n} unread" }, count)
      : t("Notices");
    bell.setAttribute("aria-label", name);
    render(badge, count > 0 && count);
    setTitleCount(document.hidden ? count : 0);
  }

  const nextUpdate = restartable(new AbortController().signal);
  async function update() {
    const signal = nextUpdate();
    // Otherwise the count is drawn last, so that it doesn't flash for news that the page gives.
    if (state.value !== "online") draw();
    const given = await onShow(unread.value, signal);
    if (signal.aborted) return;
    if (given.length) return unread.markRead(given); // That comes back here.
    draw();
    const news = unread.value.find(({ id }) => id === arrival?.id);
    arrival = undefined;
    if (news && !document.hidden) tell(news);
  }

  watch.arrived.listen((notice) => {
    arrival = notice;
  });
  switched.listen(() => {
    list.listed = [];
    update();
  });
  navigated.listen(update);
  raceOnShow.listen(update);
  document.addEventListener("visibilitychange", update);
  unread.follow(update);
}

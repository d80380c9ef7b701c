// The button that follows a player, or stops.

import { h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { announce } from "../lib/toasts.js";
import { isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { isFollowed, setFollowing, watchFollowed } from "./list.js";

/**
 * For a list that is drawn again whenever `watchFollowed` tells of a change. Nobody gets one for
 * themselves.
 * @param {Player} player
 * @param {{kind?: string, name?: string, pressed?: () => void}} [options] `name` tells namesakes apart
 */
export function followButton(player, { kind, name = player.name, pressed } = {}) {
  if (isMe(player)) return null;
  const following = isFollowed(player);
  async function change() {
    pressed?.();
    await setFollowing(player, !following);
    announce(
      following
        ? t("You no longer follow {name}.", { name })
        : t("You now follow {name}.", { name }),
    );
  }
  return following
    ? button(t("Unfollow"), change, {
        kind: kind === "primary" ? "" : kind,
        icon: "check",
        name: t("Unfollow {name}", { name }),
      })
    : button(tContext("a button that follows a player", "Follow"), change, {
        kind,
        icon: "plus",
        name: t("Follow {name}", { name }),
        disabled: following === undefined,
      });
}

/** One that keeps itself up to date. @param {Player} player @param {string} kind @param {AbortSignal} signal */
export function liveFollowButton(player, kind, signal) {
  const place = h("span", { style: "display:contents" });
  watchFollowed(() => render(place, followButton(player, { kind })), signal);
  return place;
}
